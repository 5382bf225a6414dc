package mock

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"

	"offstage/internal/fault"
)

func TestGlobsMatchTheWholeAddress(t *testing.T) {
	const address = "https://shop.example/api/v1/items?page=2"
	for glob, want := range map[string]bool{
		"**": true, "**/items*": true, "**/items?page=*": true, "https://*/api/*/items*": true, "**/{users,items}*": true, "**/api/**": true,
		"**/api/v1/**/items*": true, address: true,
		"**/items": false, "*/items*": false, "**/api/*": false, "**/item?*": false, "https://shop.example": false,
		"**/ITEMS*": false, "**/shop-example/**": false,
	} {
		if pattern, err := compileGlob(glob); err != nil || pattern.MatchString(address) != want {
			t.Errorf("%s: %v, %v", glob, pattern, err)
		}
	}
}

func TestAnAddressWithAnyPartStarredMatchesItself(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	letters := []rune(`ab/.?+()[]|^$\,%ü`)
	for range 2000 {
		path := make([]rune, 1+random.IntN(20))
		for i := range path {
			path[i] = letters[random.IntN(len(letters))]
		}
		from := random.IntN(len(path))
		glob := "http://x" + string(path[:from]) + "**" + string(path[from+random.IntN(len(path)-from):]) + "!"
		pattern, err := compileGlob(glob)
		if address := "http://x" + string(path) + "!"; err != nil || pattern.MatchString(address+"x") || !pattern.MatchString(address) {
			t.Fatalf("%s against %s: %v, %v", glob, address, pattern, err)
		}
	}
}

func TestAMockThatCannotWorkIsRefused(t *testing.T) {
	for cause, m := range map[string]Mock{
		"begin it with **": {URLPattern: "/api/items", Status: 200},
		"without a }":      {URLPattern: "**/{a,b", Status: 200},
		"does nothing":     {URLPattern: "**"},
		"both fails":       {URLPattern: "**", Scenario: "offline", Status: 200},
		"cannot be sent":   {URLPattern: "**", Headers: `{"a b": "c"}`},
	} {
		if err := Check([]Mock{m}); !fault.Is(err, fault.BadArgs) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%+v gave %v", m, err)
		}
	}
}

func TestWhatIsGivenOverridesTheScenario(t *testing.T) {
	for want, m := range map[string]Mock{
		`200 "{}" application/json`:                 {Scenario: "empty", Body: new("{}")},
		`503 "down" text/plain; charset=utf-8`:      {Scenario: "error", Status: 503, Body: new("down")},
		`200 "[1]" after 5s application/json`:       {Scenario: "slow", Body: new("[1]")},
		`200 "{" application/json`:                  {Scenario: "malformed", Body: new("{")},
		`200 "a,b" text/csv`:                        {Body: new("a,b"), Headers: "content-type: text/csv"},
		`the real server after 5s application/json`: {Scenario: "slow"},
		`offline after 100ms application/json`:      {Scenario: "offline", DelayMs: 100},
	} {
		if a, err := m.resolve(); err != nil || a.String()+" "+a.header.Get("Content-Type") != want {
			t.Errorf("%+v gave %v, %v, %v", m, a, a.header, err)
		}
	}
}

func TestDataIsNamedHoweverManyFilesCameFirst(t *testing.T) {
	var empty table
	for i := range 300 {
		empty.decide(request{method: http.MethodGet, url: fmt.Sprint("http://x/module", i)})
	}
	empty.decide(request{method: http.MethodPost, url: "http://x/orders", isData: true})
	if text := empty.tally().Text(); !strings.HasPrefix(text, "Reached the real server:\n  POST http://x/orders\n") || !strings.Contains(text, "and 286 more") {
		t.Fatal(text)
	}
}
