package replay

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestShardsHoldEachFlowOnce(t *testing.T) {
	all := []string{"a", "b", "c", "d"}
	var together []string
	for _, shard := range []string{"1/3", "2/3", "3/3"} {
		part, _ := Shard(all, shard)
		together = append(together, part...)
	}
	if slices.Sort(together); !slices.Equal(together, all) {
		t.Errorf("got %v", together)
	}
	for _, wrong := range []string{"0/2", "3/2", "1", "1/2x", ""} {
		if _, err := Shard(all, wrong); err == nil {
			t.Errorf("%q was taken", wrong)
		}
	}
}

func TestAFlowPastTheLimitIsRefused(t *testing.T) {
	const steps = `{"steps": [{"tool": "browser_snapshot"}]}`
	path := filepath.Join(t.TempDir(), "big.flow.json")
	for size, isRefused := range map[int]bool{maxFlowBytes: false, maxFlowBytes + 1: true} {
		if err := os.WriteFile(path, []byte(steps+strings.Repeat(" ", size-len(steps))), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Read(path); (err != nil) != isRefused || isRefused && !strings.Contains(err.Error(), "big.flow.json: the file is over 4 MiB") {
			t.Errorf("%d bytes: got %v", size, err)
		}
	}
}
