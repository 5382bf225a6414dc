package input

import (
	"testing"

	"offstage/internal/fault"
	"offstage/internal/wire"
)

func TestParseKey(t *testing.T) {
	for text, want := range map[string]wire.Keystroke{
		"return":        Enter,
		"Esc":           {Key: "Escape", Code: "Escape", KeyCode: 27},
		"F12":           {Key: "F12", Code: "F12", KeyCode: 123},
		" ":             {Key: " ", Code: "Space", KeyCode: 32, Text: " "},
		"+":             {Key: "+", Code: "Equal", KeyCode: 187, Text: "+"},
		"@":             {Key: "@", Code: "Digit2", KeyCode: 50, Text: "@"},
		"é":             {Key: "é", Text: "é"},
		"Shift+a":       {Key: "A", Code: "KeyA", KeyCode: 65, Text: "A", Modifiers: wire.Shift},
		"Control+A":     {Key: "a", Code: "KeyA", KeyCode: 65, Modifiers: wire.Ctrl},
		"ctrl++":        {Key: "+", Code: "Equal", KeyCode: 187, Modifiers: wire.Ctrl},
		"Cmd+Shift+Tab": {Key: "Tab", Code: "Tab", KeyCode: 9, Modifiers: wire.Meta | wire.Shift},
	} {
		if got, err := ParseKey(text); got != want || err != nil {
			t.Errorf("%q gave %+v (%v)", text, got, err)
		}
	}
	for _, text := range []string{"", "hello", "Hyper+a", "Control+", "+a"} {
		if _, err := ParseKey(text); !fault.Is(err, fault.BadArgs) {
			t.Errorf("%q gave %v", text, err)
		}
	}
}
