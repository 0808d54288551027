package io.pqax.collect.internal.listing;

import java.util.regex.Pattern;

/** What a folder's name tells about it. */
public final class FolderNames {
    /** Stands for a value in a masked name. */
    public static final String MASK = "#";

    private static final String YEAR = "(?:19|20)\\d\\d";
    private static final String MONTH = "(?:0?[1-9]|1[0-2])";
    private static final String DAY = "(?:0?[1-9]|[12]\\d|3[01])";
    private static final String TIME = "(?:[-_T ]?\\d\\d(?:(?:[-_:.]|%3A)?\\d{2,6}){0,3}Z?)?";
    private static final Pattern DATE = Pattern.compile(String.join(
            "|",
            YEAR + "(?:[-_.]" + MONTH + "(?:[-_.]" + DAY + TIME + ")?)?",
            YEAR + "(?:0[1-9]|1[0-2])(?:(?:0[1-9]|[12]\\d|3[01])" + TIME + ")?",
            YEAR + "[-_]?(?:[Qq][1-4]|[Ww][0-5]\\d)",
            DAY + "[-_.]" + DAY + "[-_.]" + YEAR,
            // Seconds or milliseconds since 1970.
            "[12]\\d{9}(?:\\d{3})?"));

    private static final String GUID = "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";
    private static final Pattern ONLY_GUID = Pattern.compile(GUID);

    /** Also the way to find the id of a write in a file's name. */
    public static final Pattern ID = Pattern.compile(GUID + "|\\p{XDigit}{16,}");

    private static final Pattern WORK = Pattern.compile(
            "(?:base|delta|delete_delta|task|attempt)_\\d{4}[\\w-]*|HIVE_UNION_SUBDIR_\\d+|-ext-\\d+|bucket[-_]\\d+");

    private static final Pattern SCRATCH =
            Pattern.compile("(?s)\\..*|_(?:temporary|te?mp|staging|checkpoints?|change_data"
                    + "|delta_index|impala_insert_staging|SCRATCH|symlink_format_manifest)(?![A-Za-z_=]).*");

    /** An id, or a number with its separators. One digit after a letter is part of a word, as in {@code s3}. */
    private static final Pattern VALUE_IN_NAME = Pattern.compile(GUID
            + "|(?<!\\p{Alnum})(?=[a-fA-F]*+\\d)\\p{XDigit}{7,}+(?!\\p{Alnum})"
            + "|(?:(?<!\\p{L})\\d|\\d\\d)[\\d]*+(?:[-_.:T ]\\d++)*+");

    private static final Pattern MAIL_ADDRESS = Pattern.compile("[^@]++@[^@.]++\\.[^@]++");

    private FolderNames() {}

    /** Whether it is {@code column=value}. */
    public static boolean isPartition(String name) {
        return valueStart(name) > 0;
    }

    /** Whether it is masked even in a table's name and location: a partition or a mail address. */
    public static boolean isPrivate(String name) {
        return isPartition(name) || MAIL_ADDRESS.matcher(name).matches();
    }

    /** A private name as {@code name=#}, the one form by which masked tables are paired from night to night. */
    public static String maskPrivate(String name) {
        return isPartition(name) ? mask(name) : "mail=" + MASK;
    }

    public static boolean isDate(String name) {
        return DATE.matcher(name).matches();
    }

    public static boolean isGuid(String name) {
        return ONLY_GUID.matcher(name).matches();
    }

    public static boolean isId(String name) {
        return ID.matcher(name).matches();
    }

    /** Whether a writer keeps finished data files of a dataset in folders named so. */
    public static boolean isWork(String name) {
        return WORK.matcher(name).matches();
    }

    /** Whether engines pass over it. As in Spark, a partition's name may start with an underscore. */
    public static boolean isHidden(String name) {
        return name.startsWith(".") || (name.startsWith("_") && !isPartition(name));
    }

    /** Whether it is hidden and holds a tool's own files, among which no table is looked for. */
    public static boolean isScratch(String name) {
        return isHidden(name) && SCRATCH.matcher(name).matches();
    }

    /** Whether the whole name is a value: a partition, date, number, id or mail address. */
    public static boolean isValue(String name) {
        return isPartition(name)
                || name.indexOf('@') > 0
                || isDate(name)
                || withoutNumbers(name).equals(MASK);
    }

    /** The name without its values: {@code day=#}, {@code #} or {@code run_#}. */
    public static String mask(String name) {
        if (isPartition(name)) {
            return withoutNumbers(name.substring(0, valueStart(name))) + "=" + MASK;
        }
        return name.indexOf('@') > 0 || isDate(name) ? MASK : withoutNumbers(name);
    }

    private static String withoutNumbers(String name) {
        return VALUE_IN_NAME.matcher(name).replaceAll(MASK);
    }

    /** Where the equals sign is, which some writers escape. */
    private static int valueStart(String name) {
        int plain = name.indexOf('=');
        return plain >= 0 ? plain : Math.max(name.indexOf("%3D"), name.indexOf("%3d"));
    }
}
