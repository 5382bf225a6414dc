package session

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"offstage/internal/page/target"
	"offstage/internal/redact"
	"offstage/internal/steps"
	"offstage/internal/testrun/flow"
)

// hideSecrets puts variables in place of the secrets in a step's arguments. elements are what its targets matched.
func (s *Session) hideSecrets(o *observation, args map[string]any, elements map[string]target.Element) {
	for _, secret := range o.Secrets {
		holders, name := secret.Holders(args)
		for _, holder := range holders {
			value, _ := holder[name].(string)
			given, _ := holder["target"].(string)
			field, isKnown := elements[given]
			switch {
			case secret.Kind == steps.SecretUnknown:
				delete(holder, name)
			case value == "":
			case secret.Kind == steps.SecretAlways:
				holder[name] = s.hide(cmp.Or(o.Text("key"), name), value)
			case secret.Kind == steps.SecretKey:
				if typesACharacter(o.Call) && (field.Secret || !isKnown && o.focused.Secret) {
					holder[name] = s.hide(name, value)
				}
			// A field is known to be a card's only once it holds such a number.
			case field.Secret || redact.IsCardShaped(value):
				holder[name] = s.hide(field.Name, value)
			// The field was not found, so it may be a secret one.
			case !isKnown:
				holder[name] = s.draft.Hide("text", "")
			}
		}
	}
}

func (s *Session) hide(field, value string) flow.Variable {
	s.secrets = append(s.secrets, value)
	return s.draft.Hide(field, value)
}

// typesACharacter reports whether the call presses a key that could be part of a secret.
func typesACharacter(call steps.Call) bool {
	return slices.ContainsFunc(call.Secrets, func(secret steps.Secret) bool {
		return secret.Kind == steps.SecretKey && utf8.RuneCountInString(call.Text(secret.Path[0])) == 1
	})
}
