package fence

import (
	"os"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"webfetch/internal/sealed"
)

// The limit is the whole process's, and sealed.Run gives the test one of its own.
func TestEachPartSaysSoWhenDescriptorsRunOut(t *testing.T) {
	sealed.Run(t, func(*sealed.World) {
		ownListener(t) // the runtime's poller needs descriptors too
		var limit syscall.Rlimit
		check(syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit))
		check(syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Max: limit.Max}))
		defer func() { check(syscall.Setrlimit(syscall.RLIMIT_NOFILE, &limit)) }()
		second := func(_ any, err error) error { return err }
		for words, err := range map[string]error{
			"socketpair":             second(startStep("/bin/true", nil, noStdio, nil)),
			"cannot start the proxy": second(encloseInSeatbelt(&site{}, "/bin/true")),
			"cannot list open files": withholdDescriptors(),
			"cannot tell where else": second(resolved(t, Policy{Hide: []string{os.DevNull}})),
			"socket:":                raiseLoopback(),
			"max_user_instances":     second(newFolderWatch()),
			"pipe":                   new(stdio).replace(1, os.Stdout),
			"channel for --publish":  startSocketMaker(channel{}),
			"":                       second(listen(loopback(0))),
		} {
			wantError(t, words, err, words)
			wantError(t, words, err, syscall.EMFILE.Error())
		}
	})
}

func TestAMountThatFailsNamesItsPathAndCause(t *testing.T) {
	sealed.Run(t, func(w *sealed.World) {
		gone := w.Dir + "/gone"
		wantError(t, "a new mount", mountNew("tmpfs", gone, 0, ""), gone)
		wantError(t, "a copy", copyMount(gone, unix.MOUNT_ATTR_RDONLY).attach(gone), "no such file")
	})
}

func TestTheSocketMakerAnswersEvenIfItCanMakeNone(t *testing.T) {
	sealed.Run(t, func(*sealed.World) {
		ours, theirs := channels(t)
		must(ours.Write([]byte{unix.AF_UNSPEC, unix.AF_INET}))
		check(ours.CloseWrite())
		makeSockets(theirs)
		check(theirs.Close())
		_, err := ours.expect(msgSocket)
		wantError(t, "no such family", err, "instead of")
		closeFD(must(ours.expect(msgSocket)))
	})
}
