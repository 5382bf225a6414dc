package sources

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"offstage/internal/wire"
)

func TestReadingAFrame(t *testing.T) {
	for text, want := range map[string]string{
		"at buy (http://shop.test:81/a.js?t=1:3:4)":                "http://shop.test:81/a.js?t=1 3 4",
		"at http://shop.test/(group)/a.js:3:4":                     "http://shop.test/(group)/a.js 3 4",
		"at async http://shop.test/a.js:3:4":                       "http://shop.test/a.js 3 4",
		"at async Cart.add [as put] (http://shop.test/a.js:3:4)":   "http://shop.test/a.js 3 4",
		"at buy (http://shop.test/a.js?id=b+(ecmascript):16:155)":  "http://shop.test/a.js?id=b+(ecmascript) 16 155",
		"at f (webpack-internal:///(app)/./src/a.js:8:17)":         "webpack-internal:///(app)/./src/a.js 8 17",
		"at Shelf (about://React/Server/file:///a.js?4:41:312)":    "about://React/Server/file:///a.js?4 41 312",
		"at Array.map (<anonymous>)":                               " 0 0",
		"at eval (eval at f (http://s.test/a.js:1:2), <anon>:1:1)": " 0 0",
	} {
		place := parseStack(text, 0)[0].place
		if got := fmt.Sprint(place.URL, " ", place.Line, " ", place.Column); got != want {
			t.Errorf("%s: %s", text, got)
		}
	}
}

func TestWritingAStack(t *testing.T) {
	kinds := map[rune]wire.Location{
		'o': {File: "a.ts", Line: 5, Column: 6},
		'l': {IsLibrary: true, Unmapped: "a library's code"},
		'u': {Unmapped: "no source map"},
	}
	const raw = "at f (http://s.test/a.js:1:2)"
	for stack, want := range map[string]string{
		"ollo": "at f (a.ts:5:6)\n… 2 library frames\nat f (a.ts:5:6)",
		"lo":   "… 1 library frame\nat f (a.ts:5:6)",
		"lll":  raw + inLibrary + "\n… 2 library frames",
		"uu":   raw + " [not mapped: no source map]\n" + raw + " [not mapped]",
	} {
		var locations []wire.Location
		for _, kind := range stack {
			locations = append(locations, kinds[kind])
		}
		if got := writeStack(parseStack(strings.Repeat(raw+"\n", len(stack)), 0), locations); got != want {
			t.Errorf("%s:\n%s", stack, got)
		}
	}
}

func TestAFrameIsReadAsItWasWritten(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := wire.CodePlace{
			URL:  rapid.StringMatching(`https?://[a-z:/()?=%+.0-9]{1,30}`).Draw(t, "address"),
			Line: rapid.IntRange(1, 1e6).Draw(t, "line"), Column: rapid.IntRange(1, 1e8).Draw(t, "column"),
		}
		form := rapid.SampledFrom([]string{"at %s:%d:%d", "at new A.b (%s:%d:%d)"}).Draw(t, "form")
		if got := parseStack(fmt.Sprintf(form, want.URL, want.Line, want.Column), 0)[0].place; got != want {
			t.Fatal(got)
		}
	})
}
