package cli

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"unsafe"
)

var allocated []byte

// It rests on how the runtime lays out its heap, which a new Go may change.
func TestWhatFollowsIsOnAHugePage(t *testing.T) {
	if _, err := os.Stat("/sys/kernel/mm/transparent_hugepage"); err != nil {
		t.Skip("this kernel has no huge pages")
	}
	if os.Getenv("GOGC") != "off" { // it needs a heap that nothing has used
		cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		cmd.Env = append(os.Environ(), "GOGC=off", "GOMAXPROCS=1")
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	useHugePage()
	var addresses []uintptr
	for _, size := range []int{filler, hugePage / 2} {
		allocated = make([]byte, size)
		addresses = append(addresses, uintptr(unsafe.Pointer(&allocated[0])))
	}
	for _, address := range addresses {
		if flags := mappingFlags(t, address); !slices.Contains(flags, "hg") {
			t.Errorf("the mapping at %#x has flags %v, without hg", address, flags)
		}
	}
}

func mappingFlags(t *testing.T, address uintptr) []string {
	mappings, err := os.ReadFile("/proc/self/smaps")
	if err != nil {
		t.Fatal(err)
	}
	inside := false
	for line := range strings.Lines(string(mappings)) {
		var from, to uintptr
		if _, err := fmt.Sscanf(line, "%x-%x", &from, &to); err == nil {
			inside = from <= address && address < to
		} else if flags, ok := strings.CutPrefix(line, "VmFlags:"); ok && inside {
			return strings.Fields(flags)
		}
	}
	return nil
}
