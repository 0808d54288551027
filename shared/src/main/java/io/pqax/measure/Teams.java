package io.pqax.measure;

import io.pqax.internal.Input;
import io.pqax.internal.Wildcards;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * The setting {@code teams}, which maps patterns to owners. A pattern is a {@code label}, {@code item/label} or
 * {@code workspace/item/label}, and also covers all that lies below what it matches.
 *
 * @param owners the most specific pattern first
 */
public record Teams(List<Owner> owners) {
    public static final String UNASSIGNED = "unassigned";
    public static final Teams NONE = new Teams(List.of());

    public record Owner(String pattern, String team) {
        private boolean covers(String path) {
            return startsAlike(path) && (Wildcards.matches(pattern, path) || Wildcards.matches(pattern + "/*", path));
        }

        /** An estate tries hundreds of patterns on each of its tables, and most fail within their first letters. */
        private boolean startsAlike(String path) {
            for (int at = 0; at < pattern.length() && pattern.charAt(at) != '*'; at++) {
                char wanted = pattern.charAt(at);
                if (at == path.length()
                        || (wanted != '?' && Character.toLowerCase(wanted) != Character.toLowerCase(path.charAt(at)))) {
                    return false;
                }
            }
            return true;
        }

        private boolean namesWorkspace(String workspace) {
            String first = pattern.split("/", -1)[0];
            return !first.equals("*") && Wildcards.matches(first, workspace);
        }

        private long letters() {
            return pattern.chars()
                    .filter(letter -> letter != '*' && letter != '?')
                    .count();
        }
    }

    public Teams {
        owners = owners.stream()
                .sorted(Comparator.comparingLong(Owner::letters).reversed())
                .toList();
    }

    /** Reads an object such as {@code {"Sales": "Retail", "Sales/Bronze/web_*": "Web"}}. */
    public static Teams parse(Input setting) {
        if (!setting.isSet()) {
            return NONE;
        }
        List<Owner> owners = new ArrayList<>();
        for (Map.Entry<String, Input> member : setting.members().entrySet()) {
            String pattern = member.getKey().strip().replaceFirst("/$", "");
            if (pattern.isEmpty()) {
                throw setting.wrong("has an empty pattern. Write \"*\" for everything.");
            }
            if (member.getValue().value().isArray()) {
                throw member.getValue()
                        .wrong("must be one team's name. The pattern comes first, as in {\"Sales/*/*\": \"Retail\"}.");
            }
            String team = spelledAsBefore(member.getValue().text(), owners);
            Wildcards.spellingsOf(pattern).forEach(spelling -> owners.add(new Owner(spelling, team)));
        }
        return new Teams(owners);
    }

    /** The teams that the setting names, in alphabetical order. */
    public List<String> names() {
        return owners.stream().map(Owner::team).distinct().sorted().toList();
    }

    /**
     * The owner of a table or folder, or {@link #UNASSIGNED}. An item often has the name of another workspace, so a
     * pattern that starts with this workspace's name wins over one that does not.
     *
     * @param label a table's label, or a folder's path within its item
     */
    public String teamOf(String workspace, String item, String label) {
        String inWorkspace = item + "/" + label;
        String whole = workspace + "/" + inWorkspace;
        for (Owner owner : owners) {
            if (owner.covers(whole) && owner.namesWorkspace(workspace)) {
                return owner.team;
            }
        }
        for (Owner owner : owners) {
            if (owner.covers(whole) || owner.covers(inWorkspace) || owner.covers(label)) {
                return owner.team;
            }
        }
        return UNASSIGNED;
    }

    /** "Retail" and "retail" are one team. */
    private static String spelledAsBefore(String team, List<Owner> earlier) {
        return earlier.stream()
                .map(Owner::team)
                .filter(team::equalsIgnoreCase)
                .findFirst()
                .orElse(team.equalsIgnoreCase(UNASSIGNED) ? UNASSIGNED : team);
    }
}
