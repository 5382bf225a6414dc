package emulate

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"offstage/internal/fault"
)

// wantParsed checks each text's value as it prints. An empty one stands for a refusal.
func wantParsed[T any](t *testing.T, parse func(string) (T, error), cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		value, err := parse(text)
		if got := fmt.Sprintf("%#v", value); want == "" && !fault.Is(err, fault.BadArgs) || want != "" && (err != nil || !strings.Contains(got, want)) {
			t.Errorf("%q gives %s (%v), not %q", text, got, err, want)
		}
	}
}

func TestParsing(t *testing.T) {
	wantParsed(t, ParseViewport, map[string]string{
		"390x844": "Width:390, Height:844, Scale:0", " 390 × 844 @2.5x": "Width:390, Height:844, Scale:2.5", "390X844x2": "Scale:2",
		"Tablet": "Width:768, Height:1024, Scale:0", "ipad-mini landscape": "Width:1024, Height:768",
		"390": "", "99x500": "", "500x8001": "", "390x844@0": "", "390x844@5": "", "8000x8000": "", "-390x844": "",
	})
	wantParsed(t, FindDevice, map[string]string{"iphone 15 pro": `"iPhone 15 Pro"`, "desktop landscape": "Width:1920", "iphone": "", "": ""})
	wantParsed(t, ParsePlace, map[string]string{
		"-33.9, 151.2": "Latitude:-33.9, Longitude:151.2, Accuracy:10", "0,0,500": "Accuracy:500",
		"91,0": "", "0,181": "", "1": "", "1,2,3,4": "", "NaN,0": "", "0,0,-1": "", "Paris": "",
	})
	wantParsed(t, ParseHeaders, map[string]string{
		`{"x-a": "1"}`: `{"X-A":"1"}`, "x-a: 1\nReferer: http://a/": `{"Referer":"http://a/", "X-A":"1"}`,
		`{"x-a": 1}`: "", "x-a": "", "x a: 1": "", `{"x-a": "1\r\nx-b: 2"}`: "",
	})
	wantParsed(t, ParseLocale, map[string]string{"de_de": `"de-DE"`, "ja": `"ja"`, "german language": ""})
}

func TestOptionsAddUpAndComeOff(t *testing.T) {
	phone, _ := FindDevice("iPhone SE")
	first := Options{Viewport: Viewport{Width: 500, Height: 500}, UserAgent: "Probe", Locale: "fr", Headers: map[string]string{"A": "1"}}
	options := first.With(Options{Device: phone, Headers: map[string]string{"B": "2"}})
	if got, want := options.list(), []string{"device iPhone SE", "headers A, B", "locale fr"}; !slices.Equal(got, want) || len(first.Headers) != 1 {
		t.Fatalf("a device should replace the size and user agent alone: %q", got)
	}
	options = options.With(Options{Viewport: Viewport{Width: 320, Height: 500}})
	if got := options.Size(); got != (Viewport{320, 500, 2}) || !options.IsMobile() {
		t.Fatalf("a viewport should keep the rest of the device: %#v", got)
	}
	if left, err := options.Without("device", "headers"); err != nil || !slices.Equal(left.list(), []string{"viewport 320×500", "locale fr"}) {
		t.Fatal(left.list(), err)
	}
	if left, err := options.Without("all"); err != nil || !left.IsEmpty() || len(left.settings(host{zoom: 1})) > 0 {
		t.Fatal(left.list(), err)
	}
	if _, err := options.Without("colour"); !fault.Is(err, fault.BadArgs) || !strings.Contains(err.Error(), "colorScheme") {
		t.Fatal(err)
	}
}

func TestTheProcessorIsSlowedAndSetFree(t *testing.T) {
	got := Options{CPU: 4}.settings(host{zoom: 1})
	if len(got) != 1 || got[0].Set.Method != "Emulation.setCPUThrottlingRate" ||
		string(got[0].Set.Params) != `{"rate":4}` || string(got[0].Clear.Params) != `{"rate":1}` {
		t.Fatal(got)
	}
}
