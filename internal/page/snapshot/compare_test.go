package snapshot

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func holder(role, name, ref string, children ...*Node) *Node {
	return &Node{Role: role, Name: name, Ref: ref, Children: children}
}

func changesOf(before, after []*Node, limit int, near ...string) Changes {
	found, rebuilt := compare(before, after, hints{})
	return (&Page{Nodes: after, near: near}).tell(found, rebuilt, limit+footerRoom)
}

func TestCompare(t *testing.T) {
	type nodes = []*Node
	dialog := holder("dialog", "", "e9", text("Sure?"), button("e8", "Yes"))
	a, b := button("e1", "A"), button("e2", "B")
	long := strings.Repeat("word ", 200)
	for name, test := range map[string]struct {
		before, after nodes
		want          string
	}{
		"nothing":                    {nodes{a, text("x")}, nodes{a, text("x")}, "No change since the last snapshot."},
		"a state":                    {nodes{a}, nodes{button("e1", "A", "pressed")}, `~ button "A" [ref=e1] [pressed]`},
		"a text":                     {nodes{text("1")}, nodes{text("2")}, "+ \"2\"\n- \"1\""},
		"one more of the same":       {nodes{text("x")}, nodes{text("x"), text("x")}, `+ "x"`},
		"a subtree comes whole":      {nil, nodes{dialog}, "+ dialog [ref=e9]\n+   \"Sure?\"\n+   button \"Yes\" [ref=e8]"},
		"a subtree goes by its root": {nodes{dialog}, nil, "- dialog [ref=e9]"},
		"a modal's wrapper":          {nodes{a, b}, nodes{holder("generic", "", "", a, b)}, "No change since the last snapshot."},
		"only the order":             {nodes{text("x"), a, b}, nodes{text("x"), b, a}, `~ button "B" [ref=e2] (moved after "x")`},
		"a move beside other changes": {
			nodes{holder("region", "Todo", "e3", text("2"), a), holder("region", "Done", "e4", text("1"), b)},
			nodes{holder("region", "Todo", "e3", text("1")), holder("region", "Done", "e4", text("2"), b, a)},
			"+ \"1\"\n+ \"2\"\n~ button \"A\" [ref=e1] (moved to region \"Done\" [ref=e4], after button \"B\" [ref=e2])\n- \"2\"\n- \"1\"",
		},
		"a card that is rebuilt elsewhere": {
			nodes{holder("list", "Todo", "e3", a), holder("list", "Done", "e4", b)},
			nodes{holder("list", "Todo", "e3"), holder("list", "Done", "e4", button("e5", "A"), b)},
			`~ button "A" [ref=e5] (moved to list "Done" [ref=e4], at the start)`,
		},
		"a move into something new": {nodes{a}, nodes{holder("list", "", "e3", a)}, "+ list [ref=e3]\n~   button \"A\" [ref=e1] (moved here)"},
		"a sorting": {
			nodes{holder("list", "", "e3", text("a"), text("b"), text("c"), text("d"), text("e"))},
			nodes{holder("list", "", "e3", text("e"), text("d"), text("c"), text("b"), text("a"))},
			"~ list [ref=e3] (reordered)\n~   \"e\"\n~   \"d\"\n~   \"c\"\n~   \"b\"\n~   \"a\"",
		},
		"a toolbar rebuilt with one more": {
			nodes{holder("toolbar", "", "e3", a)}, nodes{holder("toolbar", "", "e4", button("e5", "A"), button("e6", "C"))},
			"+ button \"C\" [ref=e6]\nRebuilt the same: e1 is now e5.",
		},
		"the new one of like buttons": {
			nodes{text("Tea"), button("e1", "Buy"), text("Milk"), button("e2", "Buy")},
			nodes{text("Tea"), button("e3", "Buy"), text("Jam"), button("e4", "Buy"), text("Milk"), button("e5", "Buy")},
			"+ \"Jam\"\n+ button \"Buy\" [ref=e4]\nRebuilt the same: e1 is now e3, e2 is now e5.",
		},
		"the end of a long value": {
			nodes{{Role: "textbox", Ref: "e1", Value: long}}, nodes{{Role: "textbox", Ref: "e1", Value: long + "end"}},
			`~ textbox [ref=e1] [value="…` + long[:lead] + `end"] [chars=1003]`,
		},
	} {
		if got := changesOf(test.before, test.after, 1000).Text(); got != test.want {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
	if got := changesOf(nil, nodes{dialog}, 20); len(got.Lines) != 1 || got.Omitted != 2 {
		t.Errorf("with little room, got %+v", got)
	}
}

func TestWhenMuchChangesThePressingComesFirst(t *testing.T) {
	pressed := button("e1", "Go")
	var after, many []*Node
	for i := range 400 {
		after, many = append(after, text(fmt.Sprint("Line ", i))), append(many, text(fmt.Sprint("Inner ", i)))
	}
	after = slices.Insert(after, 200, pressed)
	after = append(after, text("Saving failed"), holder("main", "", "e2", append(many, holder("dialog", "Sure?", "e3", button("e4", "Yes")))...))
	got := changesOf([]*Node{pressed}, after, 300, "e7", "e1").Lines
	if want := []string{`+ dialog "Sure?" [ref=e3]`, `+   button "Yes" [ref=e4]`, `+ "Saving failed"`}; !slices.Equal(got[:3], want) ||
		!slices.Contains(got, `+ "Line 199"`) || !slices.Contains(got, `+ "Line 200"`) || slices.Contains(got, `+ "Line 0"`) {
		t.Errorf("got %q", got)
	}
}

// Whatever is added, removed, moved or rebuilt, no new text goes untold, and a tree that reads the same is no change.
func TestNoNewTextGoesUntold(t *testing.T) {
	for seed := range uint64(500) {
		random, refs := rand.New(rand.NewPCG(seed, 0)), 0
		fresh := func(n Node) *Node {
			if refs++; n.Role != "text" {
				n.Ref = fmt.Sprint("e", refs)
			}
			return &n
		}
		var grow func(depth int) []*Node
		grow = func(depth int) (nodes []*Node) {
			for range random.IntN(1 + 8>>depth) {
				if name := fmt.Sprint("old", random.IntN(9)); random.IntN(2) == 0 {
					nodes = append(nodes, text(name))
				} else {
					nodes = append(nodes, fresh(Node{Role: "group", Name: name, Children: grow(depth + 1)}))
				}
			}
			return nodes
		}
		var news []string
		var edit func(nodes []*Node, onlyRebuilds bool) []*Node
		edit = func(nodes []*Node, onlyRebuilds bool) (edited []*Node) {
			for _, node := range nodes {
				copied := *node
				copied.Children = edit(node.Children, onlyRebuilds)
				switch choice := random.IntN(6); {
				case onlyRebuilds || choice == 0:
					edited = append(edited, fresh(copied))
				case choice == 1:
					news = append(news, fmt.Sprintf("new%d.", len(news)))
					edited = append(edited, &copied, text(news[len(news)-1]))
				case choice == 2:
					edited = append(edited, copied.Children...)
				default:
					edited = slices.Insert(edited, random.IntN(len(edited)+1), &copied)
				}
			}
			return edited
		}
		before := grow(0)
		if got := changesOf(before, edit(before, true), 1e6); !got.IsEmpty() {
			t.Fatalf("seed %d: a rebuilt tree gave %q", seed, got.Lines)
		}
		got := changesOf(before, edit(before, false), 1e6).Text()
		for _, name := range news {
			if !strings.Contains(got, name) {
				t.Fatalf("seed %d: %s is not in\n%s", seed, name, got)
			}
		}
	}
}
