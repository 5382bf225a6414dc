package snapshot

import (
	"fmt"
	"math/rand/v2"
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
