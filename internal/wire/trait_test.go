package wire

import (
	"slices"
	"testing"
)

func TestReachesPage(t *testing.T) {
	for op, want := range map[string]bool{
		string(Click):         true,
		string(Search):        true,
		string(AskEveryFrame): true,
		string(Navigate):      false,
		string(Hello):         false,
		"tab.unknown":         false,
	} {
		if got := ReachesPage(op); got != want {
			t.Errorf("%s gave %v", op, got)
		}
	}
}

func TestEachTraitIsOnASideThatReadsIt(t *testing.T) {
	sides := map[Trait][]Side{
		allowedWhilePaused: {SideBrowser, SideTab},
		allowedOnAnySite:   {SideTab, SidePage},
		checksOnlyTopFrame: {SideTab},
		beginsActing:       {SidePage},
		onlyReads:          {SidePage},
		reachesPage:        {SideTab},
	}
	for _, op := range Declarations {
		for _, trait := range op.Traits {
			if !slices.Contains(sides[trait], op.Side) {
				t.Errorf("%s has %s, which nothing reads on side %s", op.Name, trait, op.Side)
			}
		}
	}
}
