package target

import (
	"context"
	"strings"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/wire"
)

const inside = ">>"

// splitChain cuts A >> B at each >> that is outside quotes and brackets and has something on both sides. A quote counts
// only where a value begins, so that the one in text=Kim's order does not.
func splitChain(text string) (links []string) {
	var quote, last byte
	depth, start := 0, 0
	for i := 0; i < len(text); i++ {
		isBareText := strings.HasPrefix(strings.TrimSpace(text[start:i]), "text=")
		switch c := text[i]; {
		case c == '\\':
			i++
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
		case (c == '"' || c == '\'') && (last == '=' || last == '(' || strings.TrimSpace(text[start:i]) == ""):
			quote = c
		case (c == '(' || c == '[') && !isBareText:
			depth++
		case (c == ')' || c == ']') && !isBareText:
			depth--
		case depth == 0 && strings.HasPrefix(text[i:], inside) && isLink(text[start:i]) && isLink(text[i+len(inside):]):
			links, start = append(links, strings.TrimSpace(text[start:i])), i+len(inside)
			i++
		}
		if i < len(text) && text[i] != ' ' {
			last = text[i]
		}
	}
	return append(links, strings.TrimSpace(text[start:]))
}

func isLink(text string) bool {
	text = strings.Trim(text, " >")
	return text != "" && text != "text="
}

// findChain looks for B in A's own frame, then in the frame that A holds. Last, text=Home >> Shoes may be only a text.
func (t Target) findChain(ctx context.Context, tab *browser.Tab, aiming *wire.Aiming) (Matches, error) {
	matches, err := t.findInFrames(ctx, tab, aiming)
	if matches.Total > 0 || err != nil && !fault.Is(err, fault.BadArgs) {
		return matches, err
	}
	if words, isText := strings.CutPrefix(t.source, "text="); isText {
		literal := Target{Selector: wire.Selector{Text: words, Only: t.Selector.Only}}
		if found, _ := literal.findInFrames(ctx, tab, aiming); found.Total > 0 {
			return found, nil
		}
	}
	if err != nil {
		return matches, err
	}
	links := splitChain(t.source)
	for cut := len(links) - 1; cut > 0; cut-- {
		outer, _ := Parse(strings.Join(links[:cut], inside))
		inner, unfit := Parse(strings.Join(links[cut:], inside))
		if unfit != nil {
			continue // It only narrows the link before it.
		}
		if holder, err := outer.find(ctx, tab, nil); err == nil && holder.Total == 1 && holder.Elements[0].Inner != 0 {
			inner.Selector.Only = t.Selector.Only
			frame := holder.Elements[0].Inner
			found, err := wire.Query.In(ctx, tab, frame, inner.Selector)
			return merge(map[int]wire.Matches{frame: found}), err
		}
	}
	return matches, nil
}
