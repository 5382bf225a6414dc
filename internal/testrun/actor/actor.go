// Package actor signs a private browser in as someone whom the user's config allows. An agent chooses among the
// configured accounts by name; it can add none, and sees no credential.
package actor

import (
	"context"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"offstage/internal/browser"
	"offstage/internal/config"
	"offstage/internal/fault"
	"offstage/internal/lenient"
	"offstage/internal/origin"
	"offstage/internal/page/navigate"
	"offstage/internal/redact"
	"offstage/internal/reply"
	"offstage/internal/steps"
	"offstage/internal/testrun/flow"
	"offstage/internal/wire"
)

// Anonymous is the actor who is not signed in, which needs no config.
const Anonymous = "anonymous"

// A name that began with a dash would be an option of the command that it is passed to.
var namePattern = regexp.MustCompile(`^\w[\w.@+ -]*$`)

const maxName = 100

// Actor is someone who is ready to be signed in.
type Actor struct {
	// About says who that is and where, without a credential.
	About string
	// Secrets must not be shown.
	Secrets []string

	steps []steps.Step
	// link, for an ephemeral account, makes its one-time address.
	link func(context.Context) (string, error)
}

// Resolve readies an account, or "ephemeral:" and a user's name, for the environment that an address is in. It opens
// no browser.
func Resolve(ctx context.Context, environments map[string]config.Environment, actor, address string) (*Actor, error) {
	a, err := Find(environments, actor, address)
	if err != nil || a.link == nil {
		return a, err
	}
	link, err := a.link(ctx)
	args, _ := lenient.Marshal(map[string]string{"url": link})
	a.Secrets, a.steps = []string{link, reply.URL(link)}, []steps.Step{{Tool: "browser_navigate", Args: string(args)}}
	return a, err
}

// Find is as much of Resolve as runs no command.
func Find(environments map[string]config.Environment, actor, address string) (*Actor, error) {
	name, isEphemeral := strings.CutPrefix(actor, "ephemeral:")
	if len(name) > maxName || !namePattern.MatchString(name) {
		return nil, fault.New(fault.BadArgs, "actor is %s. "+
			"It must be the name of a configured account, or ephemeral: and a user's name.", reply.Quote(actor, 80))
	}
	place, environment, err := environmentOf(environments, address)
	if err != nil {
		return nil, err
	}
	where := fmt.Sprintf("in %s (%s)", place, environment.Class)
	switch {
	case environment.Class == config.Production:
		return nil, fault.New(fault.EnvironmentNotAllowlisted, "%s is a production environment, where no actor signs in. "+
			"Test signed out, or elsewhere.", place)
	case isEphemeral && (environment.Class != config.Local || len(environment.OneTimeURL) == 0):
		return nil, fault.New(fault.EnvironmentNotAllowlisted, "%s has no ephemeral accounts: "+
			"only a local environment with a oneTimeUrl command does. Name one of its accounts.", place)
	case isEphemeral:
		link := func(ctx context.Context) (string, error) { return oneTimeLink(ctx, environment, name) }
		return &Actor{About: name + ", an ephemeral account " + where, link: link}, nil
	}
	return preprovisioned(environment, name, where)
}

func environmentOf(environments map[string]config.Environment, address string) (string, config.Environment, error) {
	origins := []string{}
	for name, environment := range environments {
		if environment.Origin == origin.OriginOf(address) {
			return name, environment, nil
		}
		origins = append(origins, environment.Origin)
	}
	slices.Sort(origins)
	return "", config.Environment{}, fault.New(fault.EnvironmentNotAllowlisted,
		"%s is in none of the configured environments %v. Only the person can add one, under environments in config.json.", reply.URL(address), origins)
}

func preprovisioned(environment config.Environment, name, where string) (*Actor, error) {
	account, ok := environment.Accounts[name]
	if !ok {
		return nil, fault.New(fault.AccountNotConfigured, "there is no account %q %s. Its accounts are %v.", name, where,
			slices.Sorted(maps.Keys(environment.Accounts)))
	}
	a := &Actor{About: fmt.Sprintf("%s, a preprovisioned account %s", name, where)}
	if account.Role != "" {
		a.About += " with the role " + account.Role
	}
	lookup := func(variable string) (string, error) {
		source := map[string]string{"USERNAME": account.UsernameEnv, "PASSWORD": account.PasswordEnv}[variable]
		switch value := os.Getenv(source); {
		case variable == flow.BaseURL:
			return environment.Origin, nil
		case source == "":
			return "", fmt.Errorf("names no variable for ${%s}. An account has usernameEnv for ${USERNAME} and passwordEnv for ${PASSWORD}", variable)
		case value == "":
			return "", fmt.Errorf("needs the variable %s, which is not set for this server", source)
		default:
			a.Secrets = append(a.Secrets, value)
			return value, nil
		}
	}
	for _, given := range environment.SignIn {
		step, err := flow.Step{Step: given}.Expand(lookup)
		if err != nil {
			return nil, fault.New(fault.AccountNotConfigured, "the account %q %s %v.", name, where, err)
		}
		a.steps = append(a.steps, step)
	}
	return a, nil
}

// SignIn works in a tab of its own and then closes it, so that no log that the agent can read has seen a credential.
func (a *Actor) SignIn(ctx context.Context, b *browser.Browser, runner steps.Runner) error {
	tab, err := b.Open(ctx, wire.Opening{Scratch: true})
	if err != nil {
		return err
	}
	quiet := reply.WithProgress(ctx, func(int, int, string) {}) // The caller counts its own steps.
	log, err := steps.Run(steps.Unlogged(quiet, tab.Handle), runner, a.steps)
	_ = tab.Dispose(ctx) // If it fails the browser has gone, which the next call says.
	if err != nil {
		cause := fault.From(err).Message
		if ran := len(log.Replies); ran > 0 && log.Replies[ran-1].Error != nil {
			cause = fmt.Sprintf("step %d of signIn failed: %s", ran, log.Replies[ran-1].Error.Message)
		}
		return fault.New(fault.From(err).Code, "signing in as %s did not work: %s", a.About, redact.Known(cause, a.Secrets))
	}
	if status := navigate.StatusOf(log.Replies[len(log.Replies)-1].Result); status >= 400 {
		return fault.New(fault.NavigationFailed, "signing in as %s did not work: the site answered HTTP %d.", a.About, status)
	}
	b.SignedIn.Store(true)
	return nil
}
