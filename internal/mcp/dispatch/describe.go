package dispatch

import (
	"slices"

	"offstage/internal/lenient"
	"offstage/internal/steps"
)

// Describe tells what kind of call this is. It also takes one that will be refused, since a check that was refused
// must not pass.
func (d *Dispatcher) Describe(name string, args []byte) steps.Call {
	call := steps.Call{Tool: name}
	t, err := d.registry.Find(name)
	if err != nil {
		return call
	}
	if call.Args, err = t.Schema.conform(args); err != nil {
		var named struct {
			Tab string `json:"tab"`
		}
		_ = lenient.Unmarshal(args, &named) // Arguments that cannot be read name no tab.
		call.Args = map[string]any{"tab": named.Tab}
	}
	exact, _ := lenient.Marshal(call.Args) // They have just been read from JSON.
	call.Traits = t.traits(exact)
	call.UsesTab = call.UsesTab || t.tabUse != NoTab && t.tabUse != Stepped
	call.Changes = t.Effect != Reads
	call.RunsSteps = t.tabUse == Stepped
	call.Secrets = t.Schema.secrets(nil)
	return call
}

func (s *Schema) secrets(path []string) (found []steps.Secret) {
	if s.Items != nil {
		return s.Items.secrets(path)
	}
	for _, property := range s.Properties {
		inner := slices.Concat(path, []string{property.Name})
		if property.secret != "" {
			found = append(found, steps.Secret{Path: inner, Kind: property.secret})
		}
		found = append(found, property.secrets(inner)...)
	}
	return found
}

// Check is the Traits of a tool all of whose calls are checks.
func Check[A any](A) steps.Traits { return steps.Traits{IsCheck: true} }

// Replayed is the Traits of a tool all of whose calls a flow repeats.
func Replayed[A any](A) steps.Traits { return steps.Traits{IsReplayed: true} }

// Input is Replayed for a tool that works the pointer or the keys.
func Input[A any](A) steps.Traits { return steps.Traits{IsReplayed: true, IsInput: true} }
