//go:build linux || darwin

package fence

import (
	"errors"
	"flag"
	"fmt"
	"net/netip"
	"strings"
)

// plan is what the keeper has to do. It travels as a list of arguments, which
// keeps paths that are not UTF-8 intact, and over the channel, so that the keeper
// can start while the plan is made.
type plan struct {
	listen    []netip.AddrPort // Linux: listeners to open inside and hand out, the proxy's first
	files     files            // Linux mounts them; macOS tries the hidden ones
	publish   bool             // Linux: make sockets for the fence
	ssh       sshSetUp         // Linux
	canary    netip.AddrPort   // macOS: a listener that must be out of reach
	env, line []string
}

func (p *plan) lists() map[string]*[]string {
	return map[string]*[]string{
		"pin": &p.files.pinned, "hide": &p.files.hidden, "hidden-link": &p.files.hiddenLinks,
		"absent": &p.files.absent, "socket": &p.files.sockets, "git-folder": &p.files.gitFolders,
		"git-config": &p.files.gitConfigs, "ssh-config": &p.ssh.configs, "env": &p.env,
	}
}

func (p plan) args() []string {
	args := []string{fmt.Sprint("-publish=", p.publish), "-ssh", p.ssh.program}
	for _, addr := range p.listen {
		args = append(args, "-listen", addr.String())
	}
	for _, l := range p.files.layers {
		if l.writable {
			args = append(args, "-writable", l.path)
		} else {
			args = append(args, "-read-only", l.path)
		}
	}
	for name, list := range p.lists() {
		for _, value := range *list {
			args = append(args, "-"+name, value)
		}
	}
	if p.canary.IsValid() {
		args = append(args, "-canary", p.canary.String())
	}
	return append(append(args, "--"), p.line...)
}

func parsePlan(args []string) (p plan, err error) {
	flags := flag.NewFlagSet(KeeperStep, flag.ContinueOnError)
	flags.BoolVar(&p.publish, "publish", false, "")
	flags.StringVar(&p.ssh.program, "ssh", "", "")
	flags.TextVar(&p.canary, "canary", netip.AddrPort{}, "")
	f := &p.files
	flags.Func("writable", "", func(path string) error { f.layers = append(f.layers, layer{path, true}); return nil })
	flags.Func("read-only", "", func(path string) error { f.layers = append(f.layers, layer{path, false}); return nil })
	for name, list := range p.lists() {
		flags.Func(name, "", func(value string) error { *list = append(*list, value); return nil })
	}
	flags.Func("listen", "", func(text string) error {
		addr, err := netip.ParseAddrPort(text)
		p.listen = append(p.listen, addr)
		return err
	})
	if err := flags.Parse(args); err != nil {
		return p, err
	}
	p.line = flags.Args()
	if len(p.line) < 2 {
		return p, errors.New("no command to run")
	}
	return p, nil
}

// sendPlan leaves a failure to show in the answer that does not come.
func (c channel) sendPlan(p plan) {
	_, _ = c.Write(appendText(nil, strings.Join(p.args(), "\x00")))
}

func (c channel) receivePlan() (plan, error) {
	text, err := c.receiveText()
	if err != nil {
		return plan{}, err
	}
	return parsePlan(strings.Split(text, "\x00"))
}
