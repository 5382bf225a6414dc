package dispatch

import (
	"context"

	"offstage/internal/fault"
)

// checkPolicy applies the settings that limit which calls may run. The sites that they may reach are enforced in the
// browser, which alone sees redirects and frames.
func (d *Dispatcher) checkPolicy(ctx context.Context, r *request, next func(context.Context) error) error {
	switch settings := d.agent.Settings; {
	case settings.ReadOnly && (r.changes || r.script != ""):
		return fault.New(fault.PolicyDenied, "this call of %s could change something, and the server runs with --read-only. "+
			"Work by reading, or change the setting.", r.name)
	case settings.NoEval && r.script != "":
		return fault.New(fault.PolicyDenied, "%s can carry a script, and the server runs with --no-eval. "+
			"Work without it, or change the setting.", r.script)
	case !r.tool.isOffered(settings):
		return fault.New(fault.PolicyDenied, "%s is not offered by this server's settings. It is in the group %s; see --tools.", r.name, r.tool.Group)
	}
	return next(ctx)
}

// scriptIn names the first argument given that can carry a script, if any is.
func (s *Schema) scriptIn(value any) string {
	items, _ := value.([]any)
	for _, item := range items {
		if name := s.Items.scriptIn(item); name != "" {
			return name
		}
	}
	object, _ := value.(map[string]any)
	for _, property := range s.Properties {
		given, ok := object[property.Name]
		if ok && property.carriesScript {
			return property.Name
		}
		if name := property.scriptIn(given); name != "" {
			return property.Name + "." + name
		}
	}
	return ""
}

// needsScript reports whether no call could be made without a script.
func (s *Schema) needsScript() bool {
	for _, name := range s.Required {
		if s.property(name).carriesScript {
			return true
		}
	}
	return false
}
