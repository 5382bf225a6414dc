package seo

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"offstage/internal/audit/findings"
	"offstage/internal/lenient"
	"offstage/internal/reply"
)

var (
	badJSON = findings.Rule{
		ID: "jsonld-invalid", Severity: findings.Serious, Title: "A JSON-LD block is ignored whole",
		Fix: `Make it valid JSON, with "@context": "https://schema.org" and a "@type".`,
	}
	lacksRequired = findings.Rule{
		ID: "jsonld-required", Severity: findings.Serious, Title: "Structured data lacks what a rich result requires",
		Fix:  "Add the properties. An empty one counts as absent.",
		Help: "https://developers.google.com/search/docs/appearance/structured-data/search-gallery",
	}
	lacksRecommended = findings.Rule{
		ID: "jsonld-recommended", Severity: findings.Minor, Title: "Structured data lacks what a rich result would show",
		Fix: "Add the properties that apply.",
	}
)

// richResult is what Google asks of a type. In a list, "a|b" is met by either.
type richResult struct {
	required, recommended, subtypes string
	// parts gives, for a property, what each of its values requires.
	parts map[string]string
}

const rating = "ratingValue ratingCount|reviewCount"

var richResults = map[string]richResult{
	"Article":        {recommended: "headline image datePublished author", subtypes: "NewsArticle BlogPosting TechArticle ScholarlyArticle"},
	"BreadcrumbList": {required: "itemListElement", parts: map[string]string{"itemListElement": "position name|item"}},
	"Course":         {required: "name description"},
	"Dataset":        {required: "name description"},
	"Event":          {required: "name startDate location", subtypes: "BusinessEvent EducationEvent Festival MusicEvent SportsEvent TheaterEvent"},
	"FAQPage":        {required: "mainEntity", parts: map[string]string{"mainEntity": "name acceptedAnswer"}},
	"JobPosting":     {required: "title description datePosted hiringOrganization jobLocation|applicantLocationRequirements"},
	"LocalBusiness": {
		required: "name address",
		subtypes: "AutoRepair Bakery BarOrPub CafeOrCoffeeShop Dentist FoodEstablishment Hotel LodgingBusiness ProfessionalService " +
			"Restaurant Store",
	},
	"Organization": {recommended: "name url", subtypes: "Corporation NGO OnlineStore"},
	"Product": {
		required: "name offers|review|aggregateRating", recommended: "image",
		parts: map[string]string{"offers": "price|lowPrice|priceSpecification", "aggregateRating": rating, "review": "author reviewRating"},
	},
	"Recipe": {required: "name image", parts: map[string]string{"aggregateRating": rating}},
	"Review": {required: "author itemReviewed reviewRating"},
	"SoftwareApplication": {
		required: "name offers aggregateRating|review", subtypes: "MobileApplication WebApplication",
		parts: map[string]string{"offers": "price", "aggregateRating": rating},
	},
	"VideoObject": {required: "name thumbnailUrl uploadDate"},
	"WebSite":     {required: "name url"},
}

type item = map[string]any

func (f facts) checkLinkedData(report *findings.Report) {
	var unknown []string
	for i, text := range f.LinkedData {
		var block any
		if err := lenient.Unmarshal([]byte(text), &block); err != nil {
			line := 1
			if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
				line += strings.Count(text[:syntax.ByteOffset], "\n")
				err = syntax.Err
			}
			report.Add(badJSON, findings.Saying("block %d, line %d: %v", i+1, line, err))
			continue
		}
		for _, top := range itemsIn(block) {
			if isEmpty(top["@context"]) || top["@type"] == nil && top["@graph"] == nil {
				report.Add(badJSON, findings.Saying("block %d lacks @context or @type", i+1))
				continue
			}
			for _, it := range append(itemsIn(top["@graph"]), top) {
				unknown = append(unknown, checkItem(report, it)...)
			}
		}
	}
	if len(f.LinkedData) == 0 {
		report.Note("There is no JSON-LD.")
	}
	if slices.Sort(unknown); len(unknown) > 0 {
		report.Note("JSON-LD types that were not judged: %s.", reply.Plain(strings.Join(slices.Compact(unknown), ", "), 200))
	}
}

// checkItem returns the item's types that no rich result is known for.
func checkItem(report *findings.Report, it item) (unknown []string) {
	for _, value := range listOf(it["@type"]) {
		written, _ := value.(string)
		name := written[strings.LastIndexAny(written, "/:")+1:]
		wants, ok := richResultFor(name)
		if !ok {
			unknown = append(unknown, name)
			continue
		}
		lacking := missing(it, wants.required)
		for _, property := range slices.Sorted(maps.Keys(wants.parts)) {
			for _, part := range itemsIn(it[property]) {
				// A bare @id points at an item that is written out elsewhere.
				if absent := missing(part, wants.parts[property]); absent != nil && (part["@id"] == nil || len(part) > 2) {
					lacking = append(lacking, strings.Join(absent, ", ")+" in "+property)
				}
			}
		}
		if lacking != nil {
			report.Add(lacksRequired, findings.Saying("%s lacks %s", name, strings.Join(slices.Compact(lacking), "; ")))
		} else if lacking = missing(it, wants.recommended); lacking != nil {
			report.Add(lacksRecommended, findings.Saying("%s lacks %s", name, strings.Join(lacking, "; ")))
		} else {
			report.Pass("JSON-LD %s", name)
		}
	}
	return unknown
}

func richResultFor(name string) (richResult, bool) {
	for kind, wants := range richResults {
		if kind == name || slices.Contains(strings.Fields(wants.subtypes), name) {
			return wants, true
		}
	}
	return richResult{}, false
}

func missing(it item, wanted string) (lacking []string) {
	for choices := range strings.FieldsSeq(wanted) {
		if !slices.ContainsFunc(strings.Split(choices, "|"), func(property string) bool { return !isEmpty(it[property]) }) {
			lacking = append(lacking, strings.ReplaceAll(choices, "|", " or "))
		}
	}
	return lacking
}

func isEmpty(value any) bool {
	switch value := value.(type) {
	case string:
		return strings.TrimSpace(value) == ""
	case []any:
		return !slices.ContainsFunc(value, func(v any) bool { return !isEmpty(v) })
	case item:
		return len(value) == 0
	}
	return value == nil
}

// listOf follows JSON-LD, in which one value stands for a list of one.
func listOf(value any) []any {
	if list, isList := value.([]any); isList || value == nil {
		return list
	}
	return []any{value}
}

func itemsIn(value any) (items []item) {
	for _, member := range listOf(value) {
		if it, ok := member.(item); ok {
			items = append(items, it)
		}
	}
	return items
}
