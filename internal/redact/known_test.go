package redact

import (
	"html"
	"math/rand/v2"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"offstage/internal/lenient"
)

func TestKnownHidesASecretAndLittleElse(t *testing.T) {
	for _, c := range []struct{ secret, text, want string }{
		{"dummy-pw-4417", "xdummy-pw-4417x", "xREDACTEDx"},
		{"a_b*c [d]", `a\_b\*c \[d\]`, "REDACTED"},
		{"dummy-pw-4417", `"at /?p=dummy-pw-4…"`, `"at /?p=REDACTED…"`},
		{"admin", "/admin/ administer is_admin ?p=admin next%3Dadmin", "/admin/ administer is_admin ?p=REDACTED next%3DREDACTED"},
		{"4821", "PIN 4821, order 148210 [ref=e4821]", "PIN REDACTED, order 148210 [ref=e4821]"},
		{"123", "123", "123"},
		{"4242 4242 4242 4242", "4242424242424242 n=4242+4242+4242+4242 4242-4242-4242-4242 4242", "REDACTED n=REDACTED REDACTED 4242"},
		{"5555555555554444", "card 5555 5555 5555 4444.", "card REDACTED."},
		{"dummy  horse\n77x ", `"dummy horse 77x" ?k=dummy++horse%0D%0A77x`, `"REDACTED" ?k=REDACTED`},
		{"dummyGrüße-密", "?k=dummyGr%FC%DFe-%26%2323494%3B&l=dummyGr%FC%DFe-%u5BC6", "?k=REDACTED&l=REDACTED"},
	} {
		if got := Known(c.text, []string{c.secret}); got != c.want {
			t.Errorf("with %q, %q became %q", c.secret, c.text, got)
		}
	}
}

func TestKnownHidesEverySpelling(t *testing.T) {
	random, alphabet := rand.New(rand.NewPCG(1, 2)), []rune(`aZ9 &<>"'\/%+=#*_é密😀`+"\t")
	twice := func(text string) string { return url.QueryEscape(url.QueryEscape(text)) }
	inJSON := func(text string) string { encoded, _ := lenient.Marshal(text); return string(encoded) }
	for range 300 {
		secret := "Qx7"
		for range 8 {
			secret += string(alphabet[random.IntN(len(alphabet))])
		}
		for _, spell := range []func(string) string{strings.Clone, strconv.Quote, url.QueryEscape, url.PathEscape, twice, html.EscapeString, inJSON} {
			if got := Known("("+spell(secret)+")", []string{secret}); strings.Contains(got, "Qx7") {
				t.Fatalf("%q was left in %q", secret, got)
			}
		}
	}
}

func TestKnownInJSONKeepsNamesAndNumbers(t *testing.T) {
	const want = `{"4821": 4821, "text": "PIN\nREDACTED"}`
	if got := KnownInJSON(`{"4821": 4821, "text": "PIN\n4821"}`, []string{"4821"}); got != want {
		t.Error(got)
	}
}
