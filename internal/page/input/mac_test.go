package input

import (
	"strings"
	"testing"

	"offstage/internal/wire"
)

func TestEditingCommands(t *testing.T) {
	for _, c := range []struct {
		system, key string
		modifiers   wire.Modifiers
		want        string
	}{
		{"darwin", "Backspace", 0, "deleteBackward"},
		{"darwin", "ArrowLeft", wire.Alt | wire.Shift, "moveWordLeftAndModifySelection"},
		{"darwin", "ArrowDown", wire.Meta, "moveToEndOfDocument"},
		{"darwin", "Z", wire.Meta | wire.Shift, "redo"},
		{"darwin", "a", wire.Ctrl, ""},
		{"darwin", "a", 0, ""},
		{"linux", "Backspace", 0, ""},
		{"linux", "a", wire.Meta, "selectAll"},
		{"windows", "ArrowLeft", 0, ""},
	} {
		if got := strings.Join(editingCommands(c.system, wire.Keystroke{Key: c.key, Modifiers: c.modifiers}), " "); got != c.want {
			t.Errorf("%+v has %q", c, got)
		}
	}
}
