package redact

import (
	"slices"
	"strings"
	"unicode"
)

// NameList holds the names of secrets, by how each is matched. A name in data, such as a parameter's, is an identifier,
// and its end says what it is: token_type and max_tokens are no secrets. A form field's label is prose.
type NameList struct {
	// Parts count anywhere, even inside a word.
	Parts []string
	// Words count as the last word of a name in data, and as any word of a label.
	Words []string
	// Phrases count at the end of a name in data, and anywhere in a label. Their words may be run together.
	Phrases []string
	// Endings count at the end of either, with its words run together.
	Endings []string
}

// SharedNames are secrets both in data and in a form field. The page script gets them through scripts/generate.sh.
// testdata/names.json holds the cases that both ends are tested against.
var SharedNames = NameList{
	Parts:   strings.Fields("password passwd passphrase passcode"),
	Words:   strings.Fields("2fa csc cvc cvv mfa otp pin pwd ssn totp"),
	Phrases: []string{"card number", "card num", "card no", "cc number", "cc num", "one time code", "security code", "verification code"},
	Endings: strings.Fields(`token secret jwt accesscode authcode authorizationcode recoverycode
		apikey accesskey secretkey privatekey authkey sessionkey subscriptionkey licensekey signingkey encryptionkey functionskey`),
}

// dataNames are secrets only in data. In a form they label ordinary fields: a boarding pass, a conference's session,
// an email's signature.
var dataNames = NameList{
	Parts: strings.Fields("csrf xsrf"),
	Words: strings.Fields("auth authentication bearer pass pw session sid sig"),
	Endings: strings.Fields(`secrets credential credentials authorization cookie cookies
		signature assertion verifier sessionid sessid samlresponse`),
}

var (
	secretParts   = slices.Concat(SharedNames.Parts, dataNames.Parts)
	secretWords   = slices.Concat(SharedNames.Words, dataNames.Words)
	secretEndings = slices.Concat(SharedNames.Endings, dataNames.Endings, runTogether(SharedNames.Phrases))

	// vagueWords end the name of a secret only if its value looks random.
	vagueWords = strings.Fields("code key ticket")
	// cardWords name a secret only if its value has a card number's shape.
	cardWords = strings.Fields("card cc pan")
)

func runTogether(phrases []string) []string {
	joined := make([]string, len(phrases))
	for i, phrase := range phrases {
		joined[i] = strings.ReplaceAll(phrase, " ", "")
	}
	return joined
}

// mayBeSecret reports whether a name can make a value in free text a credential.
func mayBeSecret(name string) bool {
	words := wordsOf(name)
	return isSecretName(words) || isVagueName(words)
}

func isSecretName(words []string) bool {
	return endsWithWord(words, secretWords) || containsAny(strings.Join(words, ""), secretParts) || endsAsSecret(words)
}

func isVagueName(words []string) bool { return endsWithWord(words, vagueWords) }

func isCardWord(word string) bool { return slices.Contains(cardWords, word) }

func endsWithWord(words, among []string) bool {
	return len(words) > 0 && slices.Contains(among, words[len(words)-1])
}

// endsAsSecret looks past a last word that adds nothing, as in tokenValue and secret_hash.
func endsAsSecret(words []string) bool {
	joined := strings.TrimSuffix(strings.TrimSuffix(strings.Join(words, ""), "value"), "hash")
	return slices.ContainsFunc(secretEndings, func(ending string) bool { return strings.HasSuffix(joined, ending) })
}

// wordsOf splits user[apiKey] into user, api and key. Digits separate words, except in a listed word such as 2fa.
func wordsOf(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, c := range name {
		if unicode.IsUpper(c) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(c))
		previous = c
	}
	isSeparator := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }
	var words []string
	for word := range strings.FieldsFuncSeq(spaced.String(), isSeparator) {
		if strings.ContainsFunc(word, unicode.IsDigit) && !slices.Contains(secretWords, word) {
			words = append(words, strings.FieldsFunc(word, unicode.IsDigit)...)
		} else {
			words = append(words, word)
		}
	}
	return words
}
