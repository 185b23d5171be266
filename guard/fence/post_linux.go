package fence

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// lockTime is longer than git takes from reading its config to replacing it.
const lockTime = 50 * time.Millisecond

type duty int

const (
	stayInPlace duty = iota
	stayReadOnly
	stayHidden
	stayAbsent
)

// post is one protected path, and what the sentry knows of it.
type post struct {
	path string
	duty duty
	// original is open so that it can be put back, and keeps its inode number.
	original int
	was      unix.Stat_t

	alerted bool
	// arrivals counts the files that took the name since the last verdict. If the
	// first was renamed into place it came from outside: the tree cannot rename over a mount.
	arrivals int
	// tampered says that a file came or changed in a way that was open to the tree.
	tampered bool
	// replaced says that a new file was accepted, with the content accepted.
	replaced bool
	accepted string
	// changedKeys are the settings in which a new git config differs.
	changedKeys []string
	appearances int
}

// newPost returns nil for what needs no watching.
func newPost(path string, d duty) (*post, error) {
	p := &post{path: path, duty: d}
	if d == stayAbsent {
		return p, nil
	}
	var err error
	p.original, err = unix.Open(path, unix.O_PATH|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err == nil {
		err = unix.Fstat(p.original, &p.was)
	}
	if err != nil {
		return nil, fmt.Errorf("%q: %w", path, err)
	}
	// A written file, or an agent's socket, may come and go.
	if d == stayInPlace && !p.isFolder() && p.kind() != unix.S_IFLNK {
		closeFD(p.original)
		return nil, nil
	}
	return p, nil
}

func (p *post) kind() uint32   { return p.was.Mode & unix.S_IFMT }
func (p *post) isFolder() bool { return p.kind() == unix.S_IFDIR }

// originalPath leads to the original, even if that has no name left.
func (p *post) originalPath() string { return fmt.Sprint(descriptorFolder, "/", p.original) }

func (p *post) arrivedWhole() bool { return p.arrivals == 1 && !p.tampered }

// note records an event on p itself or on the way to it, and reports whether it matters.
func (p *post) note(event uint32, itself bool) bool {
	switch {
	case event&(nameChanges|unix.IN_MODIFY|unix.IN_Q_OVERFLOW) == 0:
		return false
	case itself && event&unix.IN_MOVED_TO != 0:
		p.arrivals++
	case itself && event&unix.IN_CREATE != 0:
		p.arrivals++
		p.tampered = true
	case event&unix.IN_MODIFY != 0 && p.arrivals == 0 && !p.replaced:
		return false // the original is read-only inside, so this came from outside
	default:
		p.tampered = true
	}
	return true
}

// judge says why what lies at p now cannot be trusted, or accepts it and returns "".
func (p *post) judge(isGitConfig bool) (breach string) {
	var now unix.Stat_t
	err := unix.Lstat(p.path, &now)
	untouched := err == nil && now.Dev == p.was.Dev && now.Ino == p.was.Ino && !p.replaced
	if untouched && p.arrivals == 0 {
		p.tampered = false
		return ""
	}
	regular := p.kind() == unix.S_IFREG && now.Mode&unix.S_IFMT == unix.S_IFREG
	switch {
	case isMissing(err) && (p.duty != stayHidden || p.arrivals == 0):
		p.tampered = true // whatever comes next may be the tree's
		return ""
	case p.duty == stayHidden:
		return fmt.Sprintf("the hidden %q was replaced from outside, and the new one was not hidden", p.path)
	case p.duty == stayInPlace || !regular:
		return fmt.Sprintf("%q was replaced from outside, and the new one was not protected", p.path)
	}
	content := readSmallFile(p.path)
	// git replaces its config several times in a row, so that is judged by what it says.
	expected := isGitConfig || p.arrivals == 1 || p.replaced && content == p.accepted
	if p.tampered || !expected {
		p.tampered = true
		return fmt.Sprintf("%q was replaced from outside, and the command could have written the new one", p.path)
	}
	if isGitConfig {
		// The tree can also write to config.lock while git is filling it.
		p.changedKeys = parseGitConfig(content).changedFrom(readGitConfig(p.originalPath()))
		if i := slices.IndexFunc(p.changedKeys, mayRunCommands); i >= 0 {
			p.tampered = true
			return fmt.Sprintf("%q was replaced from outside, and its %.80q changed, which can run commands",
				p.path, p.changedKeys[i])
		}
	}
	p.arrivals, p.replaced, p.accepted = 0, true, content
	return ""
}

func (p *post) replacementNotes() []string {
	if !p.replaced {
		return nil
	}
	note := fmt.Sprintf("%q was replaced from outside, and the new one was made read-only", p.path)
	if len(p.changedKeys) > 0 {
		note += fmt.Sprintf("; it differs in %.80q", p.changedKeys[:min(len(p.changedKeys), 20)])
	}
	return []string{note}
}

// restore sets aside what lies at p, and puts back the original file or link.
func (p *post) restore() (note string) {
	e, err := findEntry(p.path)
	if isMissing(err) {
		return fmt.Sprintf("%q is gone", p.path)
	}
	if err != nil {
		return fmt.Sprintf("%q is new; check it, for it cannot be reached: %v", p.path, err)
	}
	defer closeFD(e.folder)
	outcome, err := e.setAside()
	note = fmt.Sprintf("%q is new, and could be the command's; %s", e.path, outcome)
	if err != nil || e.path != p.path || p.isFolder() {
		return note
	}
	if err := p.copyOriginal(e); err != nil {
		return fmt.Sprintf("%s, and the old one cannot be put back: %v", note, innermost(err))
	}
	p.accepted = readSmallFile(p.path)
	return note + ", and the old one is back"
}

func (p *post) copyOriginal(to entry) error {
	switch p.kind() {
	case unix.S_IFLNK:
		target := make([]byte, unix.PathMax)
		n, err := unix.Readlinkat(p.original, "", target)
		if err != nil {
			return err
		}
		return unix.Symlinkat(string(target[:n]), to.folder, to.name())
	case unix.S_IFREG:
		original, err := os.Open(p.originalPath())
		if err != nil {
			return err
		}
		defer func() { _ = original.Close() }()
		fd, err := unix.Openat(to.folder, to.name(), unix.O_WRONLY|unix.O_CREAT|unix.O_EXCL|unix.O_CLOEXEC, 0o600)
		if err != nil {
			return err
		}
		restored := os.NewFile(uintptr(fd), to.path)
		_, err = io.Copy(restored, original)
		return errors.Join(err, restored.Chmod(fs.FileMode(p.was.Mode).Perm()), restored.Close())
	}
	return errors.ErrUnsupported
}

// restoreAgain undoes the work of a program outside that had read a bad file just
// before it was restored, and was about to write it back.
func restoreAgain(restored []*post) (notes []string) {
	if len(restored) > 0 {
		time.Sleep(lockTime)
	}
	for _, p := range restored {
		if now := readSmallFile(p.path); p.kind() == unix.S_IFREG && now != "" && now != p.accepted {
			notes = append(notes, p.restore())
		}
	}
	return notes
}
