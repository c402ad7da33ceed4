package project

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"alma/engine/param"
)

// table is a TOML table whose keys match in any letter case. What is never taken is unknown.
type table struct{ values map[string]any }

func (r *reader) table(path string, value any) *table {
	values, ok := value.(map[string]any)
	if !ok && value != nil {
		r.fail(path, "this must be a table of names and values")
	}
	t := &table{values}
	seen := map[string]string{}
	for _, key := range t.keys() {
		if other, twice := seen[strings.ToLower(key)]; twice {
			r.fail(param.Join(path, key), "%q and %q are the same key; remove one", other, key)
		}
		seen[strings.ToLower(key)] = key
	}
	return t
}

func (t *table) keys() []string { return slices.Sorted(maps.Keys(t.values)) }

func (t *table) take(key string) any {
	if _, exact := t.values[key]; !exact {
		wanted := key
		key = ""
		for candidate := range t.values {
			if strings.EqualFold(candidate, wanted) {
				key = max(key, candidate) // whatever the order of the map
			}
		}
		key = cmp.Or(key, wanted)
	}
	value := t.values[key]
	delete(t.values, key)
	return value
}

func (r *reader) tables(path string, value any) []*table {
	var items []any
	switch value := value.(type) {
	case nil:
	case []any:
		items = value
	case []map[string]any:
		for _, item := range value {
			items = append(items, item)
		}
	default:
		r.fail(path, "this must be a list of tables, as in [[%s]] or [{ ... }, { ... }]", path)
	}
	tables := make([]*table, len(items))
	for i, item := range items {
		tables[i] = r.table(param.RowKey(path, i, ""), item)
	}
	return tables
}

func scalar(value any) (string, error) {
	switch value := value.(type) {
	case nil:
		return "", nil
	case string:
		return value, nil
	case int64:
		return strconv.FormatInt(value, 10), nil
	case float64:
		return param.FormatReal(value), nil
	case bool:
		return strconv.FormatBool(value), nil
	}
	return "", errors.New("this must be a single number, or text in quotes")
}

func (r *reader) text(path string, value any) string {
	text, err := scalar(value)
	r.problems.Add(path, err)
	return text
}

// texts reads a list, or one text as a list of one.
func (r *reader) texts(path string, value any) []string {
	items, isList := value.([]any)
	if !isList && value != nil {
		items = []any{value}
	}
	var texts []string
	for _, item := range items {
		texts = append(texts, r.text(path, item))
	}
	return texts
}
