package navigate

import (
	"testing"

	"offstage/internal/fault"
)

func TestAddress(t *testing.T) {
	for text, want := range map[string]string{
		"localhost:3000":            "http://localhost:3000",
		" app.localhost/a?b ":       "http://app.localhost/a?b",
		"127.0.0.1":                 "http://127.0.0.1",
		"[::1]:8080/x":              "http://[::1]:8080/x",
		"example.test/50%":          "https://example.test/50%",
		"example.test:443":          "https://example.test:443",
		"//example.test":            "https://example.test",
		"HTTP://Example.test/A#b c": "http://Example.test/A#b c",
	} {
		if got, err := Address(text); got != want || err != nil {
			t.Errorf("%q gave %q (%v)", text, got, err)
		}
	}
	for _, text := range []string{"", "/path", "two words", "http://", "http:example.test", "localhost:99999", "file:///a", "about:blank", " JavaScript:go()"} {
		if got, err := Address(text); !fault.Is(err, fault.BadArgs) {
			t.Errorf("%q gave %q (%v)", text, got, err)
		}
	}
}

func TestAPathIsOnTheSiteOfAnyPage(t *testing.T) {
	for _, base := range []string{"http://localhost:3000/a?b", "http://localhost:3000/50%", "http://localhost:3000/#50%"} {
		if got, err := Resolve(base, "/cart"); got != "http://localhost:3000/cart" || err != nil {
			t.Errorf("on %s it is %q (%v)", base, got, err)
		}
	}
}
