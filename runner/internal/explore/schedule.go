package explore

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// StallLimit is the largest stall, in milliseconds, that a search can allow.
const StallLimit = 1_000_000

const scheduleVersion = "v1"

// Schedule names one execution: it takes the first option at every choice but those listed.
// Its text is "v1-MAXSTALL", then "-CHOICE.OPTION" for each turn, such as "v1-10-0.1-4.2".
type Schedule struct {
	MaxStall int // the options at a choice are those within it
	turns    []turn
}

// turn is a departure from the first option.
type turn struct{ choice, option int }

func (s Schedule) String() string {
	text := fmt.Appendf(nil, "%s-%d", scheduleVersion, s.MaxStall)
	for _, t := range s.turns {
		text = fmt.Appendf(text, "-%d.%d", t.choice, t.option)
	}
	return string(text)
}

// ParseSchedule reads what Schedule.String wrote.
func ParseSchedule(text string) (Schedule, error) {
	s, err := parse(strings.Split(text, "-"))
	if err != nil {
		return Schedule{}, fmt.Errorf("%.60q is not a schedule: %w", text, err)
	}
	return s, nil
}

func parse(parts []string) (Schedule, error) {
	if parts[0] != scheduleVersion || len(parts) < 2 {
		return Schedule{}, errors.New(`this looplint reads those that start with "` + scheduleVersion + `-"`)
	}
	maxStall, ok := number(parts[1])
	if !ok || maxStall > StallLimit {
		return Schedule{}, fmt.Errorf("%.20q is not a stall of 0 to %d ms", parts[1], StallLimit)
	}
	s, previous := Schedule{MaxStall: maxStall}, -1
	for _, part := range parts[2:] {
		left, right, _ := strings.Cut(part, ".")
		choice, isChoice := number(left)
		option, isOption := number(right)
		if !isChoice || !isOption || option == 0 {
			return Schedule{}, fmt.Errorf("%.20q is not of the form CHOICE.OPTION", part)
		}
		if choice <= previous {
			return Schedule{}, fmt.Errorf("choice %d comes after choice %d", choice, previous)
		}
		s.turns, previous = append(s.turns, turn{choice, option}), choice
	}
	return s, nil
}

// number accepts only the one spelling that String writes.
func number(text string) (int, bool) {
	n, err := strconv.Atoi(text)
	return n, err == nil && strconv.Itoa(n) == text
}
