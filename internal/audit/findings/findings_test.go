package findings

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"offstage/internal/reply"
	"offstage/internal/wire"
)

var (
	unnamed = Rule{ID: "unnamed", Severity: Critical, Title: "A button has no name", Fix: "Name it."}
	faint   = Rule{ID: "faint", Severity: Moderate, Title: "Text is faint"}
)

func button(selector, signature string) Instance {
	return Instance{Element: elementOf(wire.MainFrame, wire.Citation{Ref: 4, Role: "button", Selector: selector, Signature: signature})}
}

func shown(t *testing.T, r *Report, view View) *Result {
	t.Helper()
	result, err := r.Show(view)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestText(t *testing.T) {
	r := &Report{Tool: "audit", URL: "https://shop.test/"}
	r.Add(faint, Instance{
		Element: elementOf(2, wire.Citation{Ref: 7, Role: "generic", Tag: "p", Name: "a\nPASS: b", Selector: "p"}), Detail: "2.1:1",
	})
	r.Add(unnamed, button("#a", ""), button("#b", ""))
	r.Doubt(faint, Saying("over a picture"))
	r.Gap("Frame %d did not answer.", 3)
	r.Pass("titles")
	const want = `https://shop.test/: 2 findings (1 critical, 1 moderate), 1 undecided, but not everything was covered.
[critical] A button has no name (unnamed) ×2
  - button [ref=e4] at "#a"
  … and 1 more
  Fix: Name it.
[moderate] Text is faint (faint)
  - p "a\nPASS: b" [ref=f2:e7] at "p": 2.1:1
Undecided, for a person to judge:
[moderate] Text is faint (faint)
  - over a picture
Not covered:
  - Frame 3 did not answer.
Passed: titles.`
	if result := shown(t, r, View{MaxNodes: 1}); result.Text() != want || !result.IsCut() {
		t.Errorf("got\n%s", result.Text())
	}
	r.ForgetRefs()
	second := shown(t, r, View{Paging: &reply.Paging{Limit: 1, Page: 2}}).Text()
	if strings.Contains(second, "ref=") || strings.Contains(second, "unnamed") || !strings.Contains(second, "page: 3") {
		t.Errorf("got\n%s", second)
	}
}

func TestVerdict(t *testing.T) {
	for _, c := range []struct {
		failOn     Severity
		known, gap bool
		want       reply.Verdict
	}{
		{failOn: "never", gap: true},
		{failOn: Serious, want: reply.Pass},
		{failOn: Moderate, want: reply.Fail},
		{failOn: Minor, gap: true, want: reply.Fail},
		{failOn: Minor, known: true, want: reply.Pass},
		{failOn: Serious, gap: true, want: reply.Blocked},
	} {
		r := &Report{}
		r.Add(faint, Instance{Detail: "here", Known: c.known})
		r.Doubt(unnamed, Saying("perhaps"))
		if c.gap {
			r.Gap("A frame.")
		}
		if got := shown(t, r, View{FailOn: c.failOn}).Verdict(); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestABaselineExcusesEachInstanceOnce(t *testing.T) {
	before, now := &Report{}, &Report{}
	before.Add(unnamed, button("#moved", "a"), button("#reworded", "b"), button("#twin", "c"), button("#mended", "d"))
	now.Add(unnamed, button("#copy", "c"), button("#elsewhere", "a"), button("#reworded", "x"), button("#twin", "c"))
	now.Add(faint, button("#twin", "c"))
	now.Compare(before)
	if got := now.Of("unnamed"); *now.Baseline != (Comparison{New: 2, Known: 3, Gone: 1}) || got[0].Known {
		t.Errorf("got %v, with %v", now.Baseline, got)
	}
}

func TestLoad(t *testing.T) {
	r := &Report{}
	r.Add(unnamed, button("#a", "a"))
	saved, _ := json.Marshal(shown(t, r, View{}))
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(string(saved))
	for _, text := range []string{string(saved), "\ufeff" + string(saved), wide, fmt.Sprintf(`{"tool": "audit", "result": %s}`, saved)} {
		if loaded, err := Load(strings.NewReader(text), "a.json"); err != nil || !loaded.Of("unnamed")[0].Is(button("", "a")) {
			t.Errorf("%q: %v", text, err)
		}
	}
	for text, says := range map[string]string{"": "not an audit's", "<html>": "line 1", "{}": "lacks a version", `{"version": 2}`: "has version 2"} {
		if _, err := Load(strings.NewReader(text), "a.json"); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestPagesShareAnInstanceButTwinsStayApart(t *testing.T) {
	site := &Report{URL: "https://shop.test/"}
	for i, signatures := range [][]string{{"logo"}, {"logo", "logo", "own"}} {
		page := &Report{}
		for _, signature := range signatures {
			page.Add(unnamed, button("."+signature, signature))
		}
		site.AddPage(fmt.Sprintf("https://shop.test/%d", i), page)
	}
	const want = `  - button at ".logo" (on /0, /1)
  - button at ".logo" (on /1)
  - button at ".own" (on /1)`
	if text := shown(t, site, View{}).Text(); !strings.Contains(text, want) {
		t.Errorf("got\n%s", text)
	}
}
