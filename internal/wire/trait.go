package wire

import (
	"slices"
	"strings"
)

// Trait says what kind of operation one is. An operation names its traits where it is declared, and both ends of the
// link read them from there. One without traits gets the strictest checks.
type Trait string

var (
	// allowedWhilePaused lets an agent say who it is, and let go of a tab, while the person has paused Offstage.
	allowedWhilePaused = enum[Trait]("allowedWhilePaused")
	// allowedOnAnySite skips the check that every frame of the tab is on an allowed site. Such an operation reads nothing
	// of the page, or only passes questions on to frames, each of which is checked as it is asked.
	allowedOnAnySite = enum[Trait]("allowedOnAnySite")
	// checksOnlyTopFrame limits that check to the top frame, for an operation that shows no content of the others.
	checksOnlyTopFrame = enum[Trait]("checksOnlyTopFrame")
	// beginsActing marks a PageOp that gives input or runs a script. From then on the call's dialogs and popups are the
	// agent's, even in a tab that the person can see.
	beginsActing = enum[Trait]("beginsActing")
	// onlyReads marks a PageOp that can do no harm after its cancellation, so a busy page need not ask if it is still wanted.
	onlyReads = enum[Trait]("onlyReads")
	// reachesPage marks a TabOp that needs the page's scripts to run, as every PageOp does.
	reachesPage = enum[Trait]("reachesPage")
)

// ReachesPage reports whether the operation needs the page's scripts to run.
func ReachesPage(op string) bool {
	return strings.HasPrefix(op, PagePrefix) || hasTrait(op, reachesPage)
}

// GivesInput reports whether the operation gives a page input, or runs a script in it.
func GivesInput(op string) bool { return hasTrait(op, beginsActing) }

func hasTrait(op string, trait Trait) bool {
	return slices.ContainsFunc(Declarations, func(declared Declaration) bool {
		return declared.Name == op && slices.Contains(declared.Traits, trait)
	})
}
