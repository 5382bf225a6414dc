// Package redact takes credentials out of addresses, headers, bodies and free text. A credential is known by the name
// that it goes under, or by a shape that nothing else has. Everything else is left byte for byte as it was.
//
// It is in the base layer, and may import only other base packages.
package redact

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Mark stands where a value was. It needs no escaping in an address, a form or JSON.
const Mark = "REDACTED"

// A value at least this long under a vague name, such as key or code, is taken for a credential.
const vagueLength = 16

var (
	cardShape = regexp.MustCompile(`^(\d[ -]?){13,19}$`)

	// shapes are a JSON Web Token, the prefixed keys of well-known services, and a private key. Each begins with one of
	// shapeSigns, which are far quicker to look for.
	shapes = regexp.MustCompile(`eyJ[\w-]{5,}\.[\w-]{5,}\.[\w-]*|` +
		`\b(?:[sr]k_(?:live|test)_|sk-|gh[pous]_|github_pat_|glpat-|xox[abprs]-|AIza)[\w-]{20,}|` +
		`\bAKIA[0-9A-Z]{16}\b|-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]*`)
	shapeSigns = strings.Fields("eyJ sk_ rk_ sk- ghp_ gho_ ghu_ ghs_ github_pat_ glpat- xox AIza AKIA -----BEGIN")

	password  = regexp.MustCompile(`(://[^/?#:@\s]*:)[^/?#\s]*@`)
	parameter = regexp.MustCompile(`(^|[?&#;])([^?&#;=/\s]+)=([^&#]*)`)
)

// IsSecret reports whether a value under that name is taken for a credential.
func IsSecret(name, value string) bool {
	if value == "" || value == Mark {
		return false
	}
	words := wordsOf(name)
	isCardNumber := IsCardShaped(value) && slices.ContainsFunc(words, isCardWord)
	return isSecretName(words) || isVagueName(words) && isOpaque(value) || isCardNumber
}

// IsCardShaped reports whether a value is written as a payment card's number is. So is many an order's.
func IsCardShaped(value string) bool { return cardShape.MatchString(value) }

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// isOpaque tells a random string from a word or a constant such as INSUFFICIENT_FUNDS.
func isOpaque(value string) bool {
	return len(value) >= vagueLength && strings.ContainsAny(value, "0123456789") && !strings.Contains(value, " ")
}

// depth is how far inside other values a text lies: an address may hold JSON that holds an address.
type depth int

// maxDepth bounds the work that a text can cause. What lies deeper is redacted unread.
const maxDepth depth = 8

// URL redacts an address's password, and the credentials among its parameters, in its fragment and in its path.
func URL(address string) string { return depth(0).url(address) }

func (d depth) url(address string) string {
	if strings.Contains(address, "@") {
		address = password.ReplaceAllString(address, "${1}"+Mark+"@")
	}
	if i := strings.IndexAny(address, "?#;"); i >= 0 {
		address = address[:i] + d.form(address[i:])
	}
	return byShape(address)
}

func (d depth) form(fields string) string {
	return replaceGroups(parameter, fields, func(groups []string) string {
		name, value := unescape(groups[2]), unescape(groups[3])
		kept := groups[1] + groups[2] + "="
		if IsSecret(name, value) {
			return kept + Mark
		}
		switch clean := d.inner(value); {
		case clean == value:
			return groups[0]
		case value == groups[3]:
			return kept + clean
		default:
			return kept + url.QueryEscape(clean)
		}
	})
}

// inner redacts a value whose name is no credential's.
func (d depth) inner(value string) string {
	if d == maxDepth {
		return Mark
	}
	if clean, ok := (d + 1).json(value); ok {
		return clean
	}
	return (d + 1).text(value)
}

// Header redacts a header's value. A cookie keeps its name and attributes, and an authorization its scheme.
func Header(name, value string) string {
	switch strings.ToLower(name) {
	case "cookie":
		cookies := strings.Split(value, ";")
		for i, cookie := range cookies {
			cookies[i] = hideCookie(cookie)
		}
		return strings.Join(cookies, ";")
	case "set-cookie":
		cookie, _, _ := strings.Cut(value, ";")
		return hideCookie(cookie) + value[len(cookie):]
	case "authorization", "proxy-authorization":
		if scheme, _, ok := strings.Cut(value, " "); ok {
			return scheme + " " + Mark
		}
	case "access-control-allow-credentials":
		return value
	}
	if IsSecret(name, value) {
		return Mark
	}
	return Text(value)
}

func hideCookie(cookie string) string {
	if name, _, ok := strings.Cut(cookie, "="); ok {
		return name + "=" + Mark
	}
	return Mark
}

func byShape(text string) string {
	if len(text) < vagueLength || !containsAny(text, shapeSigns) {
		return text
	}
	return shapes.ReplaceAllString(text, Mark)
}

func unescape(text string) string {
	if plain, err := url.QueryUnescape(text); err == nil {
		return plain
	}
	return text
}

func replaceGroups(pattern *regexp.Regexp, text string, replace func(groups []string) string) string {
	var out strings.Builder
	done := 0
	for _, at := range pattern.FindAllStringSubmatchIndex(text, -1) {
		groups := make([]string, len(at)/2)
		for i := range groups {
			if at[2*i] >= 0 {
				groups[i] = text[at[2*i]:at[2*i+1]]
			}
		}
		out.WriteString(text[done:at[0]])
		out.WriteString(replace(groups))
		done = at[1]
	}
	return out.String() + text[done:]
}
