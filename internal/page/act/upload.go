package act

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/settle"
	"offstage/internal/page/target"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

const pieceSize = 4 << 20

// Item is a file or, without a name, data to drop.
type Item struct {
	// Name is a path with slashes for a file in a folder.
	Name, Type string
	Modified   time.Time
	Bytes      []byte
}

// Upload gives items to a file input, to the picker that a button opens, or to a drop zone. Without a target they
// go to the picker that the page last tried to open.
func Upload(ctx context.Context, tab *browser.Tab, text string, items []Item) (*Report, error) {
	u := upload{tab: tab}
	routes, err := u.plan(ctx, text, items)
	if err != nil {
		return nil, err
	}
	for index, item := range items {
		for start := 0; start == 0 || start < len(item.Bytes); start += pieceSize {
			piece := wire.Piece{Index: index, Name: item.Name, Type: item.Type, Bytes: item.Bytes[start:min(start+pieceSize, len(item.Bytes))]}
			if !item.Modified.IsZero() {
				piece.Modified = item.Modified.UnixMilli()
			}
			if _, err := wire.Stage.In(ctx, tab, u.spot.Frame, piece); err != nil {
				return nil, err
			}
		}
	}
	return perform(ctx, tab, action{
		frames: []int{u.spot.Frame},
		send: func(watch *settle.Watch) (err error) {
			for _, u.route = range routes {
				if err := u.try(ctx, watch); err != nil || u.delivered != (wire.Delivered{}) {
					return err
				}
			}
			return nil
		},
		verify: func(report *Report, _ settle.Outcome) error { return u.describeDelivery(report, items) },
	})
}

type upload struct {
	tab        *browser.Tab
	spot       target.Spot
	route      wire.Route
	delivered  wire.Delivered
	wasClicked bool
}

// plan finds the target, and returns the routes to try in order.
func (u *upload) plan(ctx context.Context, text string, items []Item) (routes []wire.Route, err error) {
	if text != "" {
		if u.spot.Element, err = target.Resolve(ctx, u.tab, text); err != nil {
			return nil, err
		}
	}
	hasInput, err := wire.BeginUpload.In(ctx, u.tab, u.spot.Frame, u.spot.Ref)
	allFiles := !slices.ContainsFunc(items, func(item Item) bool { return item.Name == "" })
	switch {
	case err != nil:
		return nil, err
	case text == "":
		return []wire.Route{wire.ToChooser}, nil
	case hasInput && allFiles:
		return []wire.Route{wire.ToInput}, nil
	case !allFiles:
		routes = []wire.Route{wire.ByDrop}
	// Many pages accept a drop anywhere, only to keep the browser from opening the file.
	case slices.Contains([]string{"button", "link", "menuitem"}, u.spot.Role):
		routes = []wire.Route{wire.ToChooser}
	default:
		routes = []wire.Route{wire.ByDrop, wire.ToChooser}
	}
	u.spot, err = target.Aim(ctx, u.tab, target.Ref(u.spot.Frame, u.spot.Ref), wire.Aiming{Needs: []wire.Need{wire.Enabled, wire.Reachable}})
	return routes, err
}

func (u *upload) try(ctx context.Context, watch *settle.Watch) (err error) {
	if u.route == wire.ToChooser && u.spot.Ref != 0 {
		u.wasClicked = true
		if err := click(ctx, u.tab, u.spot, Clicking{}); err != nil {
			return err
		}
		if _, err := watch.Wait(ctx, settle.Cap); err != nil {
			return err
		}
	}
	u.delivered, err = wire.Deliver.In(ctx, u.tab, u.spot.Frame, wire.Delivery{Route: u.route, Ref: u.spot.Ref, Point: u.spot.Local})
	return err
}

func (u *upload) describeDelivery(report *Report, items []Item) error {
	subject := "the page"
	if u.spot.Ref != 0 {
		subject = u.spot.String()
	}
	if !u.delivered.Taken {
		report.Outcome = Failed
		switch {
		case u.delivered.Mismatch == wire.NeedsOneFile:
			return fault.New(fault.BadArgs, "%s takes one file, not %d. Give them one at a time.", subject, len(items))
		case u.delivered.Mismatch == wire.NeedsFolder:
			return fault.New(fault.BadArgs, "%s takes one folder, and no loose files. Give the folder's path.", subject)
		case u.delivered.Mismatch == wire.NeedsFiles:
			return fault.New(fault.BadArgs, "%s takes files, not a folder. Give the paths of the files.", subject)
		case u.wasClicked:
			return fault.New(fault.NotActionable, "%s was clicked, but asked for no file. Target the file input, its button or a drop zone.", subject)
		case u.route == wire.ByDrop:
			return fault.New(fault.NotActionable, "%s does not accept that drop. Target the drop zone itself.", subject)
		}
		return fault.New(fault.NotActionable, "the page has asked for no file. Give the target that takes one.")
	}

	report.Did = fmt.Sprintf("Gave %s to %s.", describeItems(items), subject)
	if u.route == wire.ByDrop {
		report.Did = fmt.Sprintf("Dropped %s on %s.", describeItems(items), subject)
	}
	if u.delivered.Accept != "" {
		report.warn("The input asks for " + reply.Quote(u.delivered.Accept, 100) + ", which a file does not match.")
	}
	return nil
}

// describeItems names a folder once, with the number of its files.
func describeItems(items []Item) string {
	var names []string
	inFolder := map[string]int{}
	for _, item := range items {
		name, _, isInFolder := strings.Cut(item.Name, "/")
		if inFolder[name] == 0 {
			names = append(names, cmp.Or(name, item.Type))
		}
		if isInFolder {
			inFolder[name]++
		}
	}
	for i, name := range names {
		names[i] = reply.Quote(name, 80)
		if count := inFolder[name]; count > 0 {
			names[i] = fmt.Sprintf("the folder %s (%s)", names[i], reply.Count(count, "file"))
		}
	}
	return strings.Join(names, ", ")
}
