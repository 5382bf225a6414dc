package snapshot

import (
	"regexp"
	"slices"
	"strings"

	"offstage/internal/wire"
)

// sentencesAmong finds the text where it runs through several siblings, as a sentence with a link or a line break does.
// Each match is given under the node in which it begins.
func sentencesAmong(nodes, ancestors []*Node, text *regexp.Regexp, role string) map[*Node][]Node {
	if text == nil || role != "" || len(nodes) < 2 {
		return nil
	}
	if len(ancestors) > 0 && ancestors[len(ancestors)-1].matching(text, role) != nil {
		return nil // A heading is named by all that it holds.
	}
	joined, starts := joinedText(nodes)
	sentences := map[*Node][]Node{}
	for _, at := range text.FindAllStringIndex(joined, -1) {
		afterFirst, _ := slices.BinarySearch(starts, at[0]+1)
		end, _ := slices.BinarySearch(starts, at[1])
		if end <= afterFirst {
			continue
		}
		crossed := nodes[afterFirst-1 : end]
		if slices.ContainsFunc(crossed, func(n *Node) bool { return !isInline(n) || n.matching(text, role) != nil }) {
			continue
		}
		words, start := strings.ReplaceAll(joined[starts[afterFirst-1]:starts[end]], "\n", " "), starts[afterFirst-1]
		// The ref of plain text is that of the element around the sentence.
		holder := crossed[max(0, slices.IndexFunc(crossed, func(n *Node) bool { return n.Role == wire.TextRole }))]
		name := strings.TrimSpace(from(words, []int{at[0] - start, at[1] - start}, briefly.name))
		sentences[crossed[0]] = append(sentences[crossed[0]], Node{Role: wire.TextRole, Name: name, Ref: holder.Ref})
	}
	return sentences
}

// joinedText also returns where each node starts in it, and last where it ends.
func joinedText(nodes []*Node) (joined string, starts []int) {
	var b strings.Builder
	for i, node := range nodes {
		if i > 0 {
			b.WriteString(separator(nodes[i-1], node))
		}
		starts = append(starts, b.Len())
		if isInline(node) {
			b.WriteString(undrawn.Replace(node.Name))
		}
	}
	return b.String(), append(starts, b.Len())
}

// separator guesses what a snapshot has trimmed. Two texts may be two paragraphs, so a pattern's dot must not join them.
func separator(before, after *Node) string {
	switch {
	case !isInline(before) || !isInline(after) || (before.Role == wire.TextRole) == (after.Role == wire.TextRole):
		return "\n"
	case strings.IndexAny(after.Name, ".,;:!?)]’”") == 0 || strings.TrimRight(before.Name, "([‘“") != before.Name:
		return ""
	}
	return " "
}

func isInline(n *Node) bool {
	return n.Name != "" && (n.Role == wire.TextRole || n.Control && (n.Role == "link" || n.Role == "button" || n.Role == "generic"))
}
