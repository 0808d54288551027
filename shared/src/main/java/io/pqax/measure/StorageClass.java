package io.pqax.measure;

/** What a stored byte is for. Every byte belongs to exactly one class. */
public enum StorageClass {
    /** The files of a table's current version. */
    LIVE("live", "Live"),
    /** Dead files that the table's retention still keeps. */
    TIME_TRAVEL("timeTravel", "Time travel"),
    /** Dead files past retention that are the user's to delete. */
    RECLAIMABLE("reclaimable", "Reclaimable"),
    /** Dead files past retention that a clone uses, or whose table something else maintains. */
    WITHHELD("withheld", "Withheld"),
    /** The metadata of a table's format. */
    LOG("log", "Log"),
    /** Files that are part of no table, also those that lie in a table's folder. */
    OTHER("other", "Other files"),
    /** Files in the folder of a table of which too little could be read to tell their class. */
    UNCLASSIFIED("unclassified", "Unclassified");

    private final String key;
    private final String title;

    StorageClass(String key, String title) {
        this.key = key;
        this.title = title;
    }

    /** Its name in JSON. */
    public String key() {
        return key;
    }

    /** Its name in a heading. */
    public String title() {
        return title;
    }
}
