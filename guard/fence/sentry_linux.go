package fence

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

// A mount protects a file, not its name. When a program outside replaces the file,
// the kernel drops the mount, and nothing can keep a missing name from being made.
// The sentry watches the names. It runs in the keeper, which Ctrl-Z does not stop,
// on threads that see the host's mounts.
//
// Between a change and the sentry's answer the tree can reach the new file. So a
// new file is covered and kept only if nothing suggests that the tree had a hand in
// it. Otherwise the tree is ended, and the old file is put back.

// maxAppearances ends a tree that keeps making a name, each time for a moment.
const maxAppearances = 3

type sentry struct {
	files files
	posts []*post // outer ones first
	// below holds the posts at and under each path.
	below map[string][]*post
	watch *folderWatch
	// cover makes a path read-only for the tree.
	cover func(path string) error

	mu      sync.Mutex
	alerted []*post
	over    bool
	report
}

// newSentry records what lies at each protected path now.
func newSentry(f files) (*sentry, error) {
	s := &sentry{files: f, below: map[string][]*post{}}
	duties := map[string]duty{}
	assign := func(d duty, paths ...string) {
		for _, path := range paths {
			duties[path] = d
		}
	}
	assign(stayInPlace, f.hiddenLinks...)
	if len(f.layers) > 0 {
		assign(stayInPlace, f.pinned...)
	}
	for _, l := range f.layers {
		if l.writable {
			assign(stayInPlace, l.path)
		} else {
			assign(stayReadOnly, l.path)
		}
	}
	assign(stayHidden, f.hidden...)
	assign(stayAbsent, f.absent...)
	for path, d := range duties {
		p, err := newPost(path, d)
		if err != nil {
			return nil, err
		}
		if p != nil {
			s.posts = append(s.posts, p)
		}
	}
	slices.SortFunc(s.posts, byPath)
	return s, nil
}

func byPath(a, b *post) int { return strings.Compare(a.path, b.path) }

// listen starts to collect events. Call it before the mounts are made.
func (s *sentry) listen() (err error) {
	s.watch, err = newFolderWatch()
	if err != nil {
		return err
	}
	watched := map[string]bool{}
	for _, p := range s.posts {
		for path := p.path; path != everything; path = filepath.Dir(path) {
			s.below[path] = append(s.below[path], p)
		}
		if err := s.watchWayTo(p, watched); err != nil {
			return err
		}
	}
	s.below[everything] = s.posts
	return nil
}

// watchWayTo watches the folders that lead to p, from the outside in, so that none
// can be made unnoticed.
func (s *sentry) watchWayTo(p *post, watched map[string]bool) error {
	for end := range len(p.path) {
		folder := p.path[:max(end, 1)]
		if p.path[end] != '/' || watched[folder] {
			continue
		}
		watched[folder] = true
		events := uint32(nameChanges | unix.IN_ONLYDIR)
		if s.files.isWritable(folder) {
			events |= unix.IN_MODIFY
		}
		err := s.watch.add(folder, events)
		// Another user's folder, such as /home, may be one that can only be passed.
		passOnly := errors.Is(err, fs.ErrPermission) && unix.Access(folder, unix.W_OK) != nil
		if err != nil && !isMissing(err) && !passOnly {
			return err
		}
	}
	return nil
}

func (s *sentry) notice(path string, event uint32) {
	for _, p := range s.below[path] {
		if p.note(event, path == p.path) && !p.alerted {
			p.alerted = true
			s.alerted = append(s.alerted, p)
		}
	}
}

// patrol answers events until the tree has ended.
func (s *sentry) patrol() {
	for over := false; !over; {
		err := s.watch.await()
		s.mu.Lock()
		if err != nil {
			s.endTree(fmt.Sprintf("the protected files can no longer be watched: %v", err))
		}
		s.answerAlerts()
		over = s.over
		s.mu.Unlock()
	}
}

func (s *sentry) answerAlerts() {
	if !s.over {
		s.watch.drain(s.notice)
	}
	for len(s.alerted) > 0 && !s.over {
		alerted := s.alerted
		s.alerted = nil
		slices.SortFunc(alerted, byPath)
		for _, p := range alerted {
			p.alerted = false
			if !s.over {
				s.answer(p)
			}
		}
	}
}

func (s *sentry) answer(p *post) {
	err := s.watchWayTo(p, map[string]bool{})
	if err == nil && p.duty == stayReadOnly {
		err = s.coverAgain(p)
	}
	switch {
	case err != nil:
		s.endTree(fmt.Sprintf("%q can no longer be protected: %v", p.path, err))
	case p.duty == stayAbsent:
		s.keepAbsent(p)
	default:
		if breach := s.judge(p); breach != "" {
			s.endTree(breach)
		}
	}
}

// coverAgain returns when the last file to be renamed into place is covered.
func (s *sentry) coverAgain(p *post) error {
	for covered := 0; p.arrivals > covered && !p.tampered; {
		covered = p.arrivals
		err := s.cover(p.path)
		if err == nil {
			// A descriptor or a link that the tree got in between still leads to the file.
			err = s.watch.add(p.path, unix.IN_MODIFY)
		}
		if err != nil && !isMissing(err) { // if it is gone again, an event follows
			return err
		}
		awaitRenames(filepath.Dir(p.path))
		s.watch.drain(s.notice)
	}
	return nil
}

// awaitRenames returns when each rename in folder that shows has sent its event too.
// It holds the folder's lock until then, and a listing needs that lock.
func awaitRenames(folder string) {
	if fd, err := unix.Open(folder, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0); err == nil {
		_, _ = unix.Getdents(fd, make([]byte, 512))
		closeFD(fd)
	}
}

func (s *sentry) judge(p *post) (breach string) {
	return p.judge(slices.Contains(s.files.gitConfigs, p.path))
}

func (s *sentry) keepAbsent(p *post) {
	notes := s.files.setAsideNew(p.path)
	s.notes = append(s.notes, notes...)
	p.appearances += len(notes)
	switch {
	case p.appearances >= maxAppearances:
		s.endTree(fmt.Sprintf("%q keeps coming back", p.path))
	case len(notes) > 0 && !p.alerted: // until it is seen to be gone
		p.alerted = true
		s.alerted = append(s.alerted, p)
	}
}

func (s *sentry) endTree(why string) {
	if s.over {
		return
	}
	killTree()
	s.over, s.cutShort = true, true
	s.notes = append(s.notes, "ended the command: "+why)
}

// finish puts right what the tree may have changed. Call it when the tree has ended.
// It works without events too, and then trusts no new file.
func (s *sentry) finish() report {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.over = true
	if s.watch != nil {
		s.watch.drain(s.notice)
		s.watch.stop()
	}
	var abandoned []string
	var restored []*post
	for _, p := range s.posts {
		switch {
		case withinAny(p.path, abandoned):
		case p.duty == stayAbsent && isMissing(unix.Lstat(p.path, new(unix.Stat_t))):
		case p.duty == stayAbsent:
			s.notes = append(s.notes, s.files.setAsideNew(p.path)...)
		case s.judge(p) == "":
			s.notes = append(s.notes, p.replacementNotes()...)
		case s.isSomeoneElsesNow(p):
			abandoned = append(abandoned, p.path)
			s.cutShort = true
			s.notes = append(s.notes, fmt.Sprintf("%q is new, and was open to the command; check it", p.path))
		case p.isFolder() && p.duty == stayInPlace: // what lies in it has posts of its own
		default:
			s.notes = append(s.notes, p.restore())
			restored = append(restored, p)
		}
	}
	s.notes = append(s.notes, restoreAgain(restored)...)
	return s.report
}

// isSomeoneElsesNow reports whether the new thing at p is better left as it is: the
// tree cannot have written it, or it is a whole repository or folder of secrets.
func (s *sentry) isSomeoneElsesNow(p *post) bool {
	holdsRepository := slices.ContainsFunc(s.files.gitFolders, func(dir string) bool { return within(dir, p.path) })
	wholeSecret := p.duty == stayHidden && (p.isFolder() || p.arrivedWhole())
	return !s.files.isWritable(filepath.Dir(p.path)) || holdsRepository || wholeSecret
}
