package fence

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// folderOf makes files, and folders for the names that end in "/".
func folderOf(t *testing.T, contents map[string]string) string {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	for name, text := range contents {
		err = errors.Join(err, os.MkdirAll(filepath.Dir(root+"/"+name), 0o777))
		if !strings.HasSuffix(name, "/") {
			err = errors.Join(err, os.WriteFile(filepath.Join(root, name), []byte(strings.ReplaceAll(text, "ROOT", root)), 0o600))
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func TestOnlyWhatGitWouldObeyIsKeptOrMade(t *testing.T) {
	root := folderOf(t, map[string]string{
		"work/.git/HEAD": "ref: a", "work/.git/objects/": "", "work/.git/config": "[core]\nhooksPath = mine # a comment\nhooksPath = ROOT/outside/hooks\n",
		"work/.git/worktrees/w/gitdir": "ROOT/linked/.git",
		"linked/.git/config":           "[core]\nhooksPath = ROOT/work/theirs",
		"outside/":                     "",
		"notes/HEAD":                   "of a list", "notes/config": "",
	})
	f, err := resolved(t, Policy{Write: []string{root + "/work", root + "/notes"}})
	if err != nil {
		t.Fatal(err)
	}
	for name, writable := range map[string]bool{"work/mine": false, "work/.git/config": false, "work/theirs": true, "notes/config": true} {
		if f.isWritable(filepath.Join(root, name)) != writable {
			t.Errorf("%s: writable is %v", name, !writable)
		}
	}
	if _, err := os.Stat(root + "/outside/hooks"); err == nil {
		t.Error("a folder was made outside those that may be written")
	}
}

func TestWritingEverywhereLimitsNothing(t *testing.T) {
	if f, err := resolved(t, Policy{Write: []string{"/"}}); err != nil || len(f.layers) > 0 {
		t.Errorf("%+v, %v", f, err)
	}
}

func TestAWorkingFolderThatIsGoneIsNamed(t *testing.T) {
	gone := t.TempDir()
	t.Chdir(gone)
	if err := os.Remove(gone); err != nil {
		t.Fatal(err)
	}
	if _, err := resolved(t, Policy{Write: []string{"."}}); !strings.Contains(fmt.Sprint(err), "cannot find the working folder") {
		t.Errorf("got %v", err)
	}
}

func TestAStepIsTrustedOnlyIfItSendsWhatIsExpected(t *testing.T) {
	for sent, want := range map[string]string{"R": "<nil>", "G": "instead of", "Fno room": "no room", "": io.EOF.Error(), "unread": io.EOF.Error()} {
		pair, err := socketpair()
		ours, ourErr := openChannel(pair[0])
		theirs, theirErr := openChannel(pair[1])
		if err := errors.Join(err, ourErr, theirErr); err != nil {
			t.Fatal(err)
		}
		// A step that dies with a message unread resets the channel.
		from := theirs
		if sent == "unread" {
			from = ours
		}
		_, _ = io.WriteString(from, sent)
		_ = theirs.Close()
		if _, err := ours.expect(msgReady); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v", sent, err)
		}
		_ = ours.Close()
	}
}

func TestAPlanThatCannotBeReadWholeIsNotCarriedOut(t *testing.T) {
	for line, want := range map[string]string{"--listen nowhere /bin/true true": "listen", "--hide /a": "no command"} {
		if _, err := parsePlan(strings.Fields(line)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: %v", line, err)
		}
	}
}
