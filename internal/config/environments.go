package config

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"offstage/internal/files/jsonfile"
	"offstage/internal/origin"
)

// The classes of environment.
const (
	Local      = "local"
	Shared     = "shared"
	Production = "production"
)

// Environment is one deployment of a site, and who may be signed in to it.
type Environment struct {
	Class  string `json:"class"`
	Origin string `json:"origin"`
	// SignIn is the step list for every account. ${USERNAME} and ${PASSWORD} stand for the account's.
	SignIn   []Step             `json:"signIn"`
	Accounts map[string]Account `json:"accounts"`
	// OneTimeURL is a program and its arguments, in which ${ACTOR} is the user's name. It prints a link that signs in.
	OneTimeURL []string `json:"oneTimeUrl"`
}

// Account names the variables that hold its credentials. The file never holds them.
type Account struct {
	Role        string `json:"role"`
	UsernameEnv string `json:"usernameEnv"`
	PasswordEnv string `json:"passwordEnv"`
}

// Step is a step of a step list, as a file holds it.
type Step struct {
	Tool    string         `json:"tool"`
	Args    map[string]any `json:"args,omitzero"`
	DelayMs int            `json:"delayMs,omitzero"`
}

func applyEnvironments(settings *Settings, text jsonfile.Text) error {
	var file struct {
		Environments map[string]Environment `json:"environments"`
		Settings     jsontext.Value         `json:",inline"`
	}
	if err := text.Decode(&file, jsonfile.Strict); err != nil {
		return err
	}
	owners := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(file.Environments)) {
		environment := file.Environments[name]
		if err := environment.complete(); err != nil {
			return fmt.Errorf("the environment %q: %w", name, err)
		}
		if twin, taken := owners[environment.Origin]; taken {
			return fmt.Errorf("the environments %q and %q have the same origin. Keep one", twin, name)
		}
		owners[environment.Origin], file.Environments[name] = name, environment
	}
	settings.Environments = file.Environments
	return nil
}

func (e *Environment) complete() (err error) {
	if e.Class, err = (setting{choices: []string{Local, Shared, Production}}).parseString(e.Class); err != nil {
		return fmt.Errorf("class: %w", err)
	}
	if e.Origin, err = origin.Origin(e.Origin); err != nil {
		return fmt.Errorf("origin: %w", err)
	}
	if len(e.Accounts) > 0 && len(e.SignIn) == 0 {
		return errors.New("it has accounts, but no signIn steps. Add the steps that sign one in")
	}
	return nil
}
