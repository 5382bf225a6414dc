package target

import (
	"reflect"
	"testing"

	"offstage/internal/fault"
	"offstage/internal/wire"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]Target{
		"e12":                                {Selector: wire.Selector{Ref: 12}},
		" [ref=f2:e5] ":                      {Frame: 2, Selector: wire.Selector{Ref: 5}},
		"@e3":                                {Selector: wire.Selector{Ref: 3}},
		"em":                                 {Selector: wire.Selector{CSS: "em"}},
		"css=e1":                             {Selector: wire.Selector{CSS: "e1"}},
		`[role="button"] > a`:                {Selector: wire.Selector{CSS: `[role="button"] > a`}},
		"text=Sign in":                       {Selector: wire.Selector{Text: "Sign in"}},
		`text="a = \"b\""`:                   {Selector: wire.Selector{Text: `a = "b"`}},
		"e5>>text=Kim's (old >> b":           {Selector: wire.Selector{Ref: 5, Inner: &wire.Selector{Text: "Kim's (old", Inner: &wire.Selector{CSS: "b"}}}},
		`tr:has-text("a >> b") >> role=link`: {Selector: wire.Selector{CSS: `tr:has-text("a >> b")`, Inner: &wire.Selector{Role: "link"}}},
		`text="a >> b"`:                      {Selector: wire.Selector{Text: "a >> b"}},
		"text=Next >>":                       {Selector: wire.Selector{Text: "Next >>"}},
		"text=>> More":                       {Selector: wire.Selector{Text: ">> More"}},
		`"a >> b"`:                           {Selector: wire.Selector{Text: "a >> b", Exact: true}},
		`text=a:text(/b/)`:                   {Selector: wire.Selector{Text: "a:text(/b/)"}},
		`p:text(":text(/b/)")`:               {Selector: wire.Selector{CSS: `p:text(":text(/b/)")`}},
		`role=row[name="a"]:visible`:         {Selector: wire.Selector{Role: "row", Name: new("a"), Inner: &wire.Selector{CSS: ":scope:visible"}}},
		"role=Button":                        {Selector: wire.Selector{Role: "button"}},
		`role=link[name="Next [page]"]`:      {Selector: wire.Selector{Role: "link", Name: new("Next [page]")}},
		`role=tab[name='It']`:                {Selector: wire.Selector{Role: "tab", Name: new("It")}},
		`role=tab[name=Bare words]`:          {Selector: wire.Selector{Role: "tab", Name: new("Bare words")}},
	} {
		if got, err := Parse(text); err != nil || got.Frame != want.Frame || !reflect.DeepEqual(got.Selector, want.Selector) {
			t.Errorf("%s gave %+v (%v)", text, got.Selector, err)
		}
	}
	for _, text := range []string{"", "  ", "text=", `text=" "`, "role=", "role=button[checked]", "e0", "form >> e1", "form >> role=", `""`, "visible=true"} {
		if _, err := Parse(text); !fault.Is(err, fault.BadArgs) {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

func TestAnExactMatchInAnyFrameOutranksLooseOnes(t *testing.T) {
	got := merge(map[int]wire.Matches{
		0: {Elements: []wire.Element{{Ref: 1}, {Ref: 2}}, Total: 2, Loose: true},
		2: {Elements: []wire.Element{{Ref: 7}}, Total: 1},
		3: {},
	})
	if got.Total != 1 || got.Elements[0].Frame != 2 {
		t.Errorf("got %+v", got)
	}
}
