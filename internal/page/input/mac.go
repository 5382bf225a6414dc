package input

import (
	"strings"

	"offstage/internal/wire"
)

// On macOS a key edits only through a command, which the system chooses and the protocol's key events lack.

type chord struct {
	modifiers wire.Modifiers
	key       string
}

// macMoves extend the selection when Shift is held too.
var macMoves = map[chord]string{
	{0, "arrowleft"}: "moveLeft", {0, "arrowright"}: "moveRight", {0, "arrowup"}: "moveUp", {0, "arrowdown"}: "moveDown",
	{wire.Alt, "arrowleft"}: "moveWordLeft", {wire.Alt, "arrowright"}: "moveWordRight",
	{wire.Meta, "arrowleft"}: "moveToBeginningOfLine", {wire.Meta, "arrowright"}: "moveToEndOfLine",
	{wire.Meta, "arrowup"}: "moveToBeginningOfDocument", {wire.Meta, "arrowdown"}: "moveToEndOfDocument",
	// A Mac scrolls with these two. An agent that presses them means what they do everywhere else.
	{0, "home"}: "moveToBeginningOfLine", {0, "end"}: "moveToEndOfLine",
}

var macEdits = map[chord]string{
	{0, "backspace"}: "deleteBackward", {wire.Shift, "backspace"}: "deleteBackward", {0, "delete"}: "deleteForward",
	{wire.Alt, "backspace"}: "deleteWordBackward", {wire.Alt, "delete"}: "deleteWordForward", {wire.Meta, "backspace"}: "deleteToBeginningOfLine",
	{wire.Meta, "a"}: "selectAll", {wire.Meta, "z"}: "undo", {wire.Meta | wire.Shift, "z"}: "redo",
}

// editingCommands are those that a keystroke must carry on a system.
func editingCommands(system string, stroke wire.Keystroke) []string {
	key := strings.ToLower(stroke.Key)
	edit, move := macEdits[chord{stroke.Modifiers, key}], macMoves[chord{stroke.Modifiers &^ wire.Shift, key}]
	switch {
	case edit != "" && (system == "darwin" || stroke.Modifiers&wire.Meta != 0):
		return []string{edit}
	case move == "" || system != "darwin":
		return nil
	case stroke.Modifiers&wire.Shift != 0:
		return []string{move + "AndModifySelection"}
	}
	return []string{move}
}
