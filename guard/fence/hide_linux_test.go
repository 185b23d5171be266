package fence

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestHide(t *testing.T) {
	inLab(t, func(l lab) {
		l.onEachPath(func(l lab) {
			const setUp = `mkdir -p .ssh/old work/conf; echo key | tee .ssh/id .ssh/old/id work/conf/env work/conf/env.example >/dev/null; ln -s .ssh link`
			for _, flags := range []string{"--hide ~/.ssh --hide conf/env", "--hide ../link --hide ~/.ssh/old --hide conf/env --write .."} {
				l.refuses(setUp, flags, `cat ~/.ssh/id`, `ls ~/.ssh`, `cat ../link/old/id`, `cat conf/env`, `echo x >conf/env`,
					`cat /proc/self/root$HOME/.ssh/id`, `cat /proc/$PPID/root$HOME/.ssh/id`, `cat /proc/$PPID/cwd/conf/env`,
					`ln conf/env copy && cat copy`, `mv ~/.ssh ~/seen`, `chmod 700 ~/.ssh`)
				l.expect(l.scene(setUp).fenced(flags, `cat conf/env.example; "$0" rename conf/env.example moved`), "key\nok")
			}
			l.refuses(setUp, "--hide conf/env --hide conf/env.example", `cat conf/env.example`)
			// The next run would hide something else.
			l.refuses(setUp, "--write .. --hide ../link --hide conf/env", `mv conf old`, `rm ../link`)

			// The only other process inside has threads that see the host's mounts.
			l.expect(l.scene(setUp).fenced("--hide conf", `for p in /proc/1/task/*; do
				readlink $p/exe || cat $p/cwd/conf/env 2>/dev/null || echo closed; done | sort -u`), "closed")
		})
	})
}

func TestHideCoversOtherMountsOfThePath(t *testing.T) {
	inLab(t, func(l lab) {
		s := l.scene(`mkdir -p work home/.ssh/part home/.ssh/disk whole part disk covered; echo key | tee home/.ssh/id home/.ssh/part/id disk/id home/open >/dev/null`)
		for _, bind := range [][2]string{{"home", "whole"}, {"home/.ssh/part", "part"}, {"disk", "home/.ssh/disk"}, {"home/.ssh", "covered"}, {"work", "covered"}} {
			target := filepath.Join(s.dir, bind[1])
			check(syscall.Mount(filepath.Join(s.dir, bind[0]), target, "", syscall.MS_BIND, ""))
			defer func() { _ = syscall.Unmount(target, syscall.MNT_DETACH) }()
		}
		check(os.WriteFile(s.dir+"/work/open", []byte("key\n"), 0o644))
		const script = `cd; grep -ls key whole/.ssh/id part/id disk/id whole/open covered/open | xargs`
		l.expect(s.shell(l.command, script), "whole/.ssh/id part/id disk/id whole/open covered/open")
		l.onEachPath(func(l lab) {
			s.lab = l
			l.expect(s.fenced("--hide ~/home/.ssh", script), "whole/open covered/open")
		})
	})
}
