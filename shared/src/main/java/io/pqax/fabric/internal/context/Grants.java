package io.pqax.fabric.internal.context;

/** What makes Fabric answer each kind of call. Notes and the doctor use the same words. */
public final class Grants {
    public static final String WORKSPACE = "The identity needs a role in the workspace, for which Viewer is enough. A"
            + " service principal or managed identity also needs the tenant setting that lets it call Fabric's APIs.";
    public static final String API_IS_OFF = "OneLake did not list them, and Fabric's API is off. Switch it on with"
            + " --fabric-api or, beside --access-token-env, with --fabric-token-env. In the app, set fabricApi.";
    public static final String CAPACITY =
            "Make the identity a contributor of the capacity, or name its size in the advice setting 'sku'.";

    static final String DOMAIN = "The identity needs to be allowed to list domains.";
    public static final String ITEM = "The identity needs Read permission on the item, which the role Viewer gives.";
    public static final String SHORTCUTS = "The identity needs ReadAll on the lakehouse, or the role Contributor.";
    public static final String DEFINITION =
            "Reading a definition needs write permission on the model, and no encrypting"
                    + " sensitivity label. Or give the model's files with --model, or with a target's 'models' in the app.";

    private Grants() {}
}
