package io.pqax.collect.internal.listing;

import java.util.List;
import java.util.Set;

/**
 * What a listing starts from.
 *
 * @param itemFolders the folders of the workspace that are items; empty unless the workspace's own folder is listed too
 * @param hasReachedSource whether a request has succeeded already, so that a failure is no wrong address
 */
public record ListingStart(List<Item> items, Set<String> itemFolders, boolean hasReachedSource) {}
