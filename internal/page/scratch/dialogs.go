package scratch

import (
	"context"
	"slices"

	"offstage/internal/browser"
	"offstage/internal/page/target"
	"offstage/internal/wire"
)

// Selectors for OpenDialogs.
const (
	AnyDialog   = `dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]`
	ModalDialog = `dialog:modal, [aria-modal=true]`
)

// OpenDialogs names those of a kind that can be seen in the tab's top frame.
func OpenDialogs(ctx context.Context, tab *browser.Tab, kind string) (names []string) {
	found, _ := wire.Query.In(ctx, tab, wire.MainFrame, wire.Selector{CSS: kind, Only: wire.OnlySeen}) // A blank tab has none.
	for _, dialog := range found.Elements {
		dialog.Ref, dialog.Tag = 0, "dialog"
		names = append(names, target.Element{Element: dialog}.String())
	}
	return names
}

// LostDialogs names the dialogs that are open in a tab and not in a copy of its page, since a fresh load closes them.
func LostDialogs(ctx context.Context, source, copied *browser.Tab, kind string) []string {
	if source == copied || source.Info().URL != copied.Info().URL {
		return nil
	}
	kept := OpenDialogs(ctx, copied, kind)
	return slices.DeleteFunc(OpenDialogs(ctx, source, kind), func(name string) bool { return slices.Contains(kept, name) })
}
