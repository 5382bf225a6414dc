package replay

import (
	"slices"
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
