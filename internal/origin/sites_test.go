package origin

import (
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"offstage/internal/wire"
)

// siteCase is an entry of testdata/sites.json. The extension's own check and its request rules are tested against the
// same file, in extension/test/sites.test.ts.
type siteCase struct {
	Name string
	// Allow and Block are the settings, and Policy is what they must be read as.
	Allow, Block     []string
	Policy           wire.Policy
	Allowed, Refused []string
	// RefusedOnlyByRequestRules are allowed by the policy, but Chrome's rules cannot say so and err on the safe side.
	RefusedOnlyByRequestRules []string
}

func TestPolicy(t *testing.T) {
	text, err := os.ReadFile("testdata/sites.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []siteCase
	if err := json.Unmarshal(text, &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			policy, err := Parse(c.Allow, c.Block)
			if err != nil || !reflect.DeepEqual(asSent(t, policy), c.Policy) {
				t.Fatalf("the settings gave %+v, %v", asSent(t, policy), err)
			}
			for _, address := range slices.Concat(c.Allowed, c.RefusedOnlyByRequestRules, c.Refused) {
				if strings.HasPrefix(address, "ws") {
					continue // The server opens no websocket to a site.
				}
				if isRefused := Check(policy, address) != nil; isRefused != slices.Contains(c.Refused, address) {
					t.Errorf("%s: refused is %v", address, isRefused)
				}
			}
		})
	}
}

// asSent is the policy as the extension gets it, where a nil list is an empty one.
func asSent(t *testing.T, policy wire.Policy) (sent wire.Policy) {
	t.Helper()
	text, err := wire.Marshal(policy)
	if err != nil {
		t.Fatal(err)
	}
	if err := wire.Unmarshal(text, &sent); err != nil {
		t.Fatal(err)
	}
	return sent
}

func TestWhatIsNotASiteIsRefused(t *testing.T) {
	texts := []string{"", "*", "example.test/path", "ftp://example.test", "a b", "user@example.test", "bücher.test", "a.test:x"}
	for _, text := range texts {
		if _, err := Parse(nil, []string{text}); err == nil {
			t.Errorf("%q was taken for a site", text)
		}
	}
}

func TestOnlyLocalAndNamedSitesAreForTesting(t *testing.T) {
	for address, want := range map[string]bool{
		"http://localhost:3000/50%":      true,
		"http://localhost:3000/":         true,
		"http://app.localhost/":          true,
		"https://shop.TEST./":            true,
		"http://127.0.0.2/":              true,
		"http://[::1]:80/":               true,
		"https://staging.example.com/a":  true,
		"http://staging.example.com/":    false,
		"https://example.com/":           false,
		"http://192.168.1.2/":            false,
		"https://localhost.example.com/": false,
		"https://latest/":                false,
		"https://localhost@example.com/": false,
		"about:blank":                    false,
	} {
		if IsForTesting([]string{"https://staging.example.com"}, address) != want {
			t.Errorf("%s: want %v", address, want)
		}
	}
}
