package rules

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

var (
	terseCommands  = strings.Fields("which where kill pkill renice taskkill open xdg-open mkdir touch chmod chown sleep true false")
	terseArguments = strings.Fields("--version rev-parse --quiet")

	// launchers is what may stand before a command's name without adding to its output.
	launchers = regexp.MustCompile(`^((/usr)?/s?bin/|(sudo( -[nEH]+)*|env( \w+=\S*)*|nohup|nice( -n \S+)?|timeout [\d?]\S*|(ba|z)?sh -c) )*`)

	// silentLine is a command line that works on files and lacks the flags to print, or that sends its output to a file.
	silentLine = regexp.MustCompile(`^((cp|mv|rm|ln)( -[afrRs]+)*|(gzip|gunzip)( -[dfkr1-9]+)*|tar -?[cxzjJp]+f)( [^-\s;&|][^\s;&|]*| -C)+$|^[^;&]* >>? ?[^ &]+( 2>\S+)?$`)

	// quietGit is a line for git that reports on stderr, if at all.
	quietGit = regexp.MustCompile(`^git( -C \S+)? (init|add|clone|fetch|push|checkout|switch|remote (add|set-url))( (-[Abfqu]|--(all|bare|force|tags|depth\S*)|[^-\s;&|][^\s;&|]*))*$`)
)

// isTerse reports whether a command is known to print a line or two at most.
func isTerse(p *Pass, spawn call) bool {
	words := commandWords(p, spawn)
	line := launchers.ReplaceAllString(strings.Join(words, " "), "")
	name, rest, _ := strings.Cut(line, " ")
	if rest == "version" || strings.HasPrefix(line, "cmd /c start ") || isTerseChoice(p, spawn) {
		return true
	}
	isAlone := name == words[0] || !strings.ContainsAny(line, ";&|\n") // a shell's line may go on to other commands
	return isAlone && slices.Contains(terseCommands, name) || silentLine.MatchString(line) || quietGit.MatchString(line) ||
		slices.ContainsFunc(slices.Collect(argumentsOf(spawn).Own(syntax.String)), func(arg Node) bool { return slices.Contains(terseArguments, arg.Name()) })
}

// isTerseChoice recognises a command such as `isWindows ? 'where' : 'which'`.
func isTerseChoice(p *Pass, spawn call) bool {
	names := p.Values(spawn.With(spawn.Arg(0)))
	return len(names) > 1 && !slices.ContainsFunc(names, func(name facts.Value) bool {
		return name.Node.Kind() != syntax.String || !slices.Contains(terseCommands, name.Node.Name())
	})
}

// argumentsOf is the list of a command's arguments: written in place, or in a variable that has no other use.
func argumentsOf(spawn call) Node {
	list := spawn.Arg(1)
	if variable := list.Symbol(); variable.Init().Kind() == syntax.Array && !variable.Reassigned() && facts.SoleUse(variable.Init()) == list {
		return variable.Init()
	}
	return list
}

// commandWords lists a command and its arguments, with "?" for one that is unknown and "-?" for any number of them.
func commandWords(p *Pass, spawn call) []string {
	words := []string{p.Text(spawn.With(spawn.Arg(0)))}
	args := argumentsOf(spawn)
	if args.Kind() != syntax.Array {
		return words
	}
	for _, arg := range args.Children() {
		if arg.Kind() == syntax.Spread {
			words = append(words, "-?")
		} else {
			words = append(words, cmp.Or(p.Text(spawn.With(arg)), "?"))
		}
	}
	return words
}
