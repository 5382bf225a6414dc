package lenient

import (
	"io"
	"strings"
	"testing"
)

func TestIntegers(t *testing.T) {
	for text, want := range map[string]int{"5": 5, "  5  ": 5, "2.0": 2, "1e3": 1000, "-7": -7} {
		if got, ok := Integer(text); !ok || got != want {
			t.Errorf("%q gave %d, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", "2.5", "five", "NaN", "Inf", "1e300"} {
		if got, ok := Integer(text); ok {
			t.Errorf("%q gave %d", text, got)
		}
	}
}

func TestWords(t *testing.T) {
	for text, want := range map[string][2]bool{"TRUE": {true, true}, "  on  ": {true, true}, "No": {false, true}, "maybe": {}} {
		if value, ok := Bool(text); [2]bool{value, ok} != want {
			t.Errorf("%q gave %v, %v", text, value, ok)
		}
	}
	for text, want := range map[string]string{"  fullpage  ": "fullPage", "full": ""} {
		if got, ok := Choice(text, []string{"viewport", "fullPage"}); got != want || ok != (want != "") {
			t.Errorf("%q gave %q, %v", text, got, ok)
		}
	}
}

func TestEncodings(t *testing.T) {
	for _, saved := range []string{"é", "\ufeffé", "\xff\xfe\xe9\x00", "\xfe\xff\x00\xe9"} {
		streamed, _ := io.ReadAll(Text(strings.NewReader(saved)))
		whole, err := Bytes([]byte(saved))
		if string(streamed) != "é" || string(whole) != "é" || err != nil {
			t.Errorf("%q gave %q and %q, %v", saved, streamed, whole, err)
		}
	}
}
