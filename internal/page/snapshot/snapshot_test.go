package snapshot

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func text(words string) *Node { return &Node{Role: "text", Name: words, isProse: true} }

func button(ref, name string, states ...string) *Node {
	return &Node{Role: "button", Ref: ref, Name: name, States: states, Control: true}
}

func TestCardsWithoutAWrapperCollapseAsOne(t *testing.T) {
	page := &Page{}
	for i := 1; i <= 2000; i++ {
		page.Nodes = append(page.Nodes, &Node{Role: "heading", Name: fmt.Sprint("Card ", i)}, text("A line"), button(fmt.Sprint("e", i), "Buy"))
	}
	page.Nodes[3*1000+2].States = []string{"disabled"}
	got := page.Render(3000).Snapshot
	for _, want := range []string{`"Card 1"`, `"Card 10"`, "… 989 more like the above", "[ref=e1001] [disabled]", `"Card 2000"`, "lines left out"} {
		if !strings.Contains(got, want) {
			t.Errorf("%s is not in:\n%s", want, got)
		}
	}
	if whole := page.Render(0); whole.Omitted != 0 || strings.Count(whole.Snapshot, "Card") != 2000 {
		t.Error("without a limit something was left out")
	}
}

// Whatever the tree and its text, a rendering keeps to its limit, has a line for each node shown, and counts the rest.
func TestRenderingKeepsToItsLimit(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		var grow func(depth int) []*Node
		grow = func(depth int) (nodes []*Node) {
			for range random.IntN(1 + 40>>(2*depth)) {
				name := strings.Repeat([]string{"a", "世", "\n- forged", `"`}[random.IntN(4)], random.IntN(60))
				nodes = append(nodes, &Node{Role: []string{"list", "button"}[random.IntN(2)], Name: name, Children: grow(depth + 1)})
			}
			return nodes
		}
		page, limit := &Page{Nodes: grow(0)}, 500+random.IntN(5000)
		got := page.Render(limit)
		shown := strings.Count(got.Snapshot, "- list") + strings.Count(got.Snapshot, "- button")
		if utf8.RuneCountInString(got.Snapshot) > limit || shown+got.Omitted != count(page.Nodes) || strings.Contains(got.Snapshot, "\n- forged") {
			t.Fatalf("seed %d, limit %d: %d shown and %d omitted of %d:\n%s", seed, limit, shown, got.Omitted, count(page.Nodes), got.Snapshot)
		}
	}
}

func TestCompare(t *testing.T) {
	dialog := &Node{Role: "dialog", Ref: "e9", Children: []*Node{text("Sure?"), button("e8", "Yes")}}
	a, b := button("e1", "A"), button("e2", "B")
	for name, test := range map[string]struct {
		before, after []*Node
		want          []string
	}{
		"nothing":                    {[]*Node{a, text("x")}, []*Node{a, text("x")}, nil},
		"a state":                    {[]*Node{a}, []*Node{button("e1", "A", "pressed")}, []string{`~ button "A" [ref=e1] [pressed]`}},
		"a text":                     {[]*Node{text("1")}, []*Node{text("2")}, []string{`+ "2"`, `- "1"`}},
		"one more of the same":       {[]*Node{text("x")}, []*Node{text("x"), text("x")}, []string{`+ "x"`}},
		"a subtree comes whole":      {nil, []*Node{dialog}, []string{"+ dialog [ref=e9]", `+   "Sure?"`, `+   button "Yes" [ref=e8]`}},
		"a subtree goes by its root": {[]*Node{dialog}, nil, []string{"- dialog [ref=e9]"}},
		"only the order": {
			[]*Node{text("x"), a, b}, []*Node{text("x"), b, a},
			[]string{`~ button "B" [ref=e2] (moved)`, `~ button "A" [ref=e1] (moved)`},
		},
	} {
		if got := compare(test.before, test.after, 1000).Lines; !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
	if got := compare(nil, []*Node{dialog}, 20); len(got.Lines) != 1 || got.Omitted != 2 {
		t.Errorf("with little room, got %+v", got)
	}
}
