package fence

import (
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

const (
	systemSSHConfig = "/etc/ssh/ssh_config"
	// toolFolder is an empty mount point that every /proc has. The tree's /proc is
	// its own, so a mount here hides nothing and leaves nothing on the host.
	toolFolder = "/proc/fs/nfsd"
)

// planSSH picks the settings that need a copy. ssh refuses a file that is neither
// root's nor the user's, and inside the fence root's files are nobody's.
func planSSH(hidden []string) sshSetUp {
	setUp := sshSetUp{program: programForSSH()}
	if setUp.program == "" || follow("/", toolFolder).err != nil {
		return sshSetUp{}
	}
	seen := map[string]bool{}
	var visit func(path, base string)
	visit = func(path, base string) {
		r := follow("/", path)
		var stat unix.Stat_t
		if seen[r.end] || withinAny(r.end, hidden) || unix.Stat(r.end, &stat) != nil {
			return
		}
		seen[r.end] = true
		text := readSmallFile(r.end)
		disowned := stat.Uid == 0 && os.Geteuid() != 0 && stat.Mode&0o022 == 0
		if text != "" && (disowned || path == systemSSHConfig) {
			setUp.configs = append(setUp.configs, r.end)
		}
		for _, included := range sshIncludes(text, base) {
			visit(included, base)
		}
	}
	visit(systemSSHConfig, "/etc/ssh")
	visit("~/.ssh/config", expandHome("~/.ssh"))
	return setUp
}

// sshIncludes returns the files that the Include lines of text name.
func sshIncludes(text, base string) (paths []string) {
	for line := range strings.Lines(text) {
		words := sshWords(line)
		if len(words) == 0 || !strings.EqualFold(words[0], "include") {
			continue
		}
		for _, pattern := range words[1:] {
			pattern = expandHome(pattern)
			if !filepath.IsAbs(pattern) {
				pattern = filepath.Join(base, pattern)
			}
			matches, _ := filepath.Glob(pattern)
			paths = append(paths, matches...)
		}
	}
	return paths
}

func sshWords(line string) (words []string) {
	for i, part := range strings.Split(line, `"`) {
		if quoted := i%2 == 1; quoted {
			words = append(words, part)
		} else {
			words = append(words, strings.Fields(strings.Replace(part, "=", " ", 1))...)
		}
	}
	comment := slices.IndexFunc(words, func(word string) bool { return strings.HasPrefix(word, "#") })
	if comment >= 0 {
		return words[:comment]
	}
	return words
}

// mount furnishes the tool folder, and lays the copies over the settings.
func (s sshSetUp) mount(proxyAddr netip.AddrPort) error {
	if err := mountNew("tmpfs", toolFolder, unix.MS_NODEV, "mode=755"); err != nil {
		return err
	}
	if err := writeSSHScripts(toolFolder, s.program, proxyAddr); err != nil {
		return err
	}
	system := follow("/", systemSSHConfig).end
	for i, path := range s.configs {
		text := readSmallFile(path)
		if path == system {
			// For an ssh that is not found through PATH, as scp's is not. The first
			// value of a setting counts, so this one yields to all of the user's.
			text += "\nHost *\n  ProxyCommand " + proxyCommand(toolFolder) + "\n"
		}
		copied := fmt.Sprintf("%s/config%d", toolFolder, i)
		if err := os.WriteFile(copied, []byte(text), 0o400); err != nil {
			return err
		}
		if err := unix.Mount(copied, path, "", unix.MS_BIND, ""); err != nil {
			return fmt.Errorf("mount %q: %w", path, err)
		}
	}
	// This goes for the file system, and so for each of its mounts.
	return mountNew("tmpfs", toolFolder, unix.MS_REMOUNT|unix.MS_RDONLY|unix.MS_NODEV, "")
}
