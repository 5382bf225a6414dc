package actor

import (
	"context"
	"errors"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"offstage/internal/config"
	"offstage/internal/fault"
	"offstage/internal/origin"
	"offstage/internal/redact"
	"offstage/internal/reply"
)

// DriverTime is how long the command is given to print its link.
const DriverTime = 30 * time.Second

var linkPattern = regexp.MustCompile(`https?://[^\s"'<>\x1b]+`)

func oneTimeLink(ctx context.Context, environment config.Environment, name string) (string, error) {
	argv := make([]string, len(environment.OneTimeURL))
	for i, word := range environment.OneTimeURL {
		argv[i] = strings.NewReplacer("${ACTOR}", name, "${BASE_URL}", environment.Origin).Replace(word)
	}
	ctx, cancel := context.WithTimeout(ctx, DriverTime)
	defer cancel()
	command := exec.CommandContext(ctx, argv[0], argv[1:]...)
	command.WaitDelay = time.Second
	printed, err := command.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		complaint := linkPattern.ReplaceAllString(strings.TrimSpace(string(failed.Stderr)), redact.Mark)
		return "", fault.New(fault.DriverUnavailable, "%s ended with %v and said %s. "+
			"Check the user's name, and that the site is running.", argv[0], err, reply.Quote(redact.Text(complaint), 300))
	}
	if err != nil {
		return "", fault.New(fault.DriverUnavailable, "the oneTimeUrl command could not be run: %v. Install it, or correct it in the config.", err)
	}
	for _, address := range linkPattern.FindAllString(string(printed), -1) {
		if origin.OriginOf(address) == environment.Origin {
			return address, nil
		}
	}
	return "", fault.New(fault.DriverUnavailable, "%s printed no link to %s. Have it print one; Drush needs --uri=${BASE_URL}.",
		argv[0], environment.Origin)
}
