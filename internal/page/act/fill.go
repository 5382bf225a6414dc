package act

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/settle"
	"offstage/internal/page/target"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

var fieldChecks = wire.Aiming{Needs: []wire.Need{wire.Enabled, wire.Editable, wire.Reachable}}

// Entry is a target with the value, or for a multiple select the values, to give it.
type Entry struct {
	Target string
	Values []string
}

// FillForm fills each field in turn and leaves it, as a person moving on would. The last then gets the focus back. One
// that fails stops no other.
func FillForm(ctx context.Context, tab *browser.Tab, entries []Entry) (*Report, error) {
	var fields []*Field
	return perform(ctx, tab, action{
		send: func(watch *settle.Watch) error {
			for i, entry := range entries {
				field, err := fillEntry(ctx, tab, watch, entry, i == len(entries)-1)
				fields = append(fields, field)
				if err != nil {
					return err
				}
			}
			return nil
		},
		readBack: func() []*Field { return fields },
		verify: func(report *Report, _ settle.Outcome) error {
			filled := 0
			for _, field := range fields {
				report.Fields = append(report.Fields, *field)
				if field.Outcome != Failed && field.dropped == 0 && (field.Outcome != Unknown || field.held.Shown) {
					filled++
				}
				if field.Outcome != Done {
					report.Outcome = PartlyDone
				}
			}
			for _, entry := range entries[len(fields):] {
				report.Fields = append(report.Fields, Field{Element: reply.Quote(entry.Target, 80), Outcome: Failed, Detail: "was not tried."})
			}
			switch {
			case filled == len(entries):
				report.Did = fmt.Sprintf("Filled %s:", reply.Count(filled, "field"))
				return nil
			case !slices.ContainsFunc(fields, func(f *Field) bool { return f.Outcome != Failed }):
				report.Outcome = Failed
				if len(fields) == 1 && fault.Is(fields[0].refusal, fault.Ambiguous) {
					return fault.New(fault.Ambiguous, "the field was not filled.")
				}
				return fault.New(fault.NotActionable, "no field was filled.")
			}
			report.Outcome = PartlyDone
			return fault.New(fault.PartlyDone, "%d of %d fields were filled. "+
				"Repeat only those that failed, and look at any that are unknown.", filled, len(entries))
		},
	})
}

// fillEntry returns an error only if no later field could be filled either.
func fillEntry(ctx context.Context, tab *browser.Tab, watch *settle.Watch, entry Entry, isLast bool) (*Field, error) {
	var field *Field
	spot, err := target.Aim(ctx, tab, entry.Target, fieldChecks)
	if err == nil {
		field, err = newField(spot.Element, entry.Values)
	}
	if err == nil {
		err = watch.Add(ctx, spot.Frame)
	}
	if err == nil {
		err = field.fill(ctx, tab, watch, spot, Typing{})
		if fault.Is(err, fault.DialogOpen, fault.PageChanged) {
			return field, err // It has had its input, and cannot be read back.
		}
	}
	if err == nil {
		returnTo := 0
		if isLast {
			returnTo = spot.Ref
		}
		_, err = wire.Blur.In(ctx, tab, spot.Frame, returnTo)
		return field, err
	}
	field = &Field{Element: reply.Quote(entry.Target, 80), Outcome: Failed, Detail: fault.From(err).Error(), refusal: err}
	if isRefusal(err) {
		err = nil
	}
	return field, err
}

// fill gives the field its value in the way that its kind takes one, and reads it back.
func (f *Field) fill(ctx context.Context, tab *browser.Tab, watch *settle.Watch, spot target.Spot, how Typing) (err error) {
	f.isTrusted = tab.Info().Advanced
	f.keepIfSecret(tab)
	switch spot.Control {
	case wire.TextField, wire.Editor:
		return f.typeIn(ctx, tab, watch, how)
	case wire.Toggle:
		if f.readBack(ctx, tab); f.Outcome != Done {
			err = click(ctx, tab, spot, Clicking{})
		}
	default:
		err = set(ctx, tab, spot.Element, f.expected.Values)
	}
	if err == nil {
		f.readBack(ctx, tab)
	}
	return err
}

func set(ctx context.Context, tab *browser.Tab, element target.Element, values []string) error {
	result, err := wire.SetValue.In(ctx, tab, element.Frame, wire.Setting{Ref: element.Ref, Values: values})
	if len(result.Twins) > 0 {
		return sameLabel(element, result.Twins)
	}
	if err != nil || result.Refused == nil {
		return err
	}
	return fault.New(fault.BadArgs, "%s does not take %s. It takes: %s.", element, reply.Quote(*result.Refused, 80), quoteAll(result.Accepts))
}

func sameLabel(list target.Element, twins []wire.Twin) error {
	options := make([]string, len(twins))
	for i, twin := range twins {
		options[i] = fmt.Sprintf("value %s [ref=%s]", reply.Quote(twin.Value, 80), target.Ref(list.Frame, twin.Ref))
		if twin.Group != "" {
			options[i] += " in " + reply.Quote(twin.Group, 80)
		}
	}
	return fault.New(fault.Ambiguous, "%s has %d options with that label: %s. Give the value of one, or click its ref.",
		list, len(twins), strings.Join(options, "; "))
}
