package input

import (
	"fmt"
	"runtime"
	"strings"
	"unicode"
	"unicode/utf8"

	"offstage/internal/fault"
	"offstage/internal/wire"
)

// named holds the keys that are not characters, by their lower-case names. Codes are those of a US keyboard.
var named = func() map[string]wire.Keystroke {
	codes := map[string]int{
		"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "PageUp": 33, "PageDown": 34, "End": 35, "Home": 36,
		"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "Insert": 45, "Delete": 46, "ContextMenu": 93,
	}
	for n := 1; n <= 12; n++ {
		codes[fmt.Sprint("F", n)] = 111 + n
	}
	keys := map[string]wire.Keystroke{"space": Character(' ')}
	for name, code := range codes {
		keys[strings.ToLower(name)] = wire.Keystroke{Key: name, Code: name, KeyCode: code}
	}
	keys["enter"] = Enter
	for alias, name := range map[string]string{
		"esc": "escape", "return": "enter", "del": "delete", "left": "arrowleft", "up": "arrowup", "right": "arrowright", "down": "arrowdown",
	} {
		keys[alias] = keys[name]
	}
	return keys
}()

// Enter is the key that submits.
var Enter = wire.Keystroke{Key: "Enter", Code: "Enter", KeyCode: 13, Text: "\r"}

// punctuation lists each key with its plain and shifted character.
var punctuation = []struct {
	characters, code string
	keyCode          int
}{
	{"  ", "Space", 32}, {";:", "Semicolon", 186}, {"=+", "Equal", 187}, {",<", "Comma", 188}, {"-_", "Minus", 189},
	{".>", "Period", 190}, {"/?", "Slash", 191}, {"`~", "Backquote", 192}, {"[{", "BracketLeft", 219},
	{`\|`, "Backslash", 220}, {"]}", "BracketRight", 221}, {`'"`, "Quote", 222},
}

var modifiers = map[string]wire.Modifiers{
	"alt": wire.Alt, "option": wire.Alt, "control": wire.Ctrl, "ctrl": wire.Ctrl, "shift": wire.Shift,
	"meta": wire.Meta, "cmd": wire.Meta, "command": wire.Meta, "controlormeta": shortcutModifier(runtime.GOOS),
}

// shortcutModifier is the key that editing shortcuts are pressed with on a system.
func shortcutModifier(system string) wire.Modifiers {
	if system == "darwin" {
		return wire.Meta
	}
	return wire.Ctrl
}

// clipboardCommand knows every key with which Chrome would reach the person's clipboard, on any system.
func clipboardCommand(stroke wire.Keystroke) wire.ClipboardCommand {
	isShortcut := stroke.Modifiers&(wire.Ctrl|wire.Meta) != 0
	switch key := strings.ToLower(stroke.Key); {
	case isShortcut && key == "v", stroke.Modifiers == wire.Shift && key == "insert":
		return wire.Paste
	case isShortcut && (key == "c" || key == "insert"):
		return wire.Copy
	case isShortcut && key == "x", stroke.Modifiers == wire.Shift && key == "delete":
		return wire.Cut
	}
	return ""
}

// Keystrokes returns the keys that type a text. A line break is the Enter key, and a tab the Tab key.
func Keystrokes(text string) (strokes []wire.Keystroke) {
	for _, c := range text {
		switch c {
		case '\n':
			strokes = append(strokes, Enter)
		case '\t':
			strokes = append(strokes, named["tab"])
		default:
			strokes = append(strokes, Character(c))
		}
	}
	return strokes
}

// Character returns the keystroke that types c.
func Character(c rune) wire.Keystroke {
	stroke := wire.Keystroke{Key: string(c), Text: string(c)}
	upper := unicode.ToUpper(c)
	if digit := strings.IndexRune("0123456789)!@#$%^&*(", c); digit >= 0 {
		stroke.Code, stroke.KeyCode = fmt.Sprint("Digit", digit%10), '0'+digit%10
	} else if c < utf8.RuneSelf && 'A' <= upper && upper <= 'Z' {
		stroke.Code, stroke.KeyCode = "Key"+string(upper), int(upper)
	}
	for _, key := range punctuation {
		if strings.ContainsRune(key.characters, c) {
			stroke.Code, stroke.KeyCode = key.code, key.keyCode
		}
	}
	return stroke
}

// ParseKey reads a key with any modifiers before it, such as "Enter", "a" or "Control+Shift+ArrowLeft".
func ParseKey(text string) (stroke wire.Keystroke, err error) {
	// The last character is never a separator: "Control++" ends in the plus key.
	cut := strings.LastIndex(text[:max(len(text)-1, 0)], "+")
	key := text[cut+1:]
	var held wire.Modifiers
	if cut >= 0 {
		if held, err = ParseModifiers(strings.Split(text[:cut], "+")); err != nil {
			return stroke, err
		}
	}
	stroke, isNamed := named[strings.ToLower(strings.TrimSpace(key))]
	if !isNamed {
		if utf8.RuneCountInString(key) != 1 {
			return stroke, fault.New(fault.BadArgs, "%q is not a key. Give one character, or Enter, Tab, Escape, Space, Backspace, Delete, "+
				"ArrowUp (Down, Left, Right), Home, End, PageUp, PageDown or F1 to F12. For text, use browser_type.", key)
		}
		c, _ := utf8.DecodeRuneInString(key)
		if held&wire.Shift != 0 {
			c = unicode.ToUpper(c)
		} else if held != 0 {
			c = unicode.ToLower(c) // "Control+A" is how people write it.
		}
		stroke = Character(c)
	}
	stroke.Modifiers = held
	stroke.Command = clipboardCommand(stroke)
	if held&^wire.Shift != 0 {
		stroke.Text = ""
	}
	return stroke, nil
}

// ParseModifiers reads the names of held keys.
func ParseModifiers(names []string) (held wire.Modifiers, err error) {
	for _, name := range names {
		bit, ok := modifiers[strings.ToLower(strings.TrimSpace(name))]
		if !ok {
			return 0, fault.New(fault.BadArgs, "%q is not a modifier. They are Alt, Control, ControlOrMeta, Meta and Shift.", name)
		}
		held |= bit
	}
	return held, nil
}
