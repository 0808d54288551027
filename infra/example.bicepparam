// Copy this file within this folder, edit the copy, and pass it to deploy.sh. main.bicep describes every parameter.
using 'main.bicep'

// docs/reference/app.md has the fields of a target. Access to a workspace is granted in Fabric: see docs/how-to/deploy.md.
param targets = [
  { name: 'sales', workspace: '00000000-0000-0000-0000-000000000000' }
  // { name: 'all', workspace: '*' }
  // { name: 'raw', adls: 'https://mylake.dfs.core.windows.net/raw', depth: 'files' }
  // { name: 'partner', shareProfileSetting: 'PQAX_SHARE_PARTNER' }
]

// Each address gets a passcode by mail, and no alert unless it is confirmed within 30 minutes.
param alertEmails = ['data-platform@example.com']

// Without this, the Delta tables go to the container export of the app's own account. Leave out /dbo for a lakehouse
// without schemas.
// param exportUrl = 'https://onelake.dfs.fabric.microsoft.com/<workspace id>/<lakehouse id>/Tables/dbo'

// The account of each adls target. The app gets Storage Blob Data Reader on it.
// param scannedAccountIds = [
//   '/subscriptions/<id>/resourceGroups/<group>/providers/Microsoft.Storage/storageAccounts/mylake'
// ]

// Teams, prices and thresholds. See docs/reference/advice.md.
// param advice = { teams: { 'Sales/*/*': 'Retail' } }

// A nightly digest of new serious findings. The Key Vault secret holds the webhook's URL.
// param webhooks = [
//   {
//     kind: 'teams'
//     team: 'Retail'
//     secretId: '/subscriptions/<id>/resourceGroups/<group>/providers/Microsoft.KeyVault/vaults/<vault>/secrets/<name>'
//   }
// ]

// For each shareProfileSetting, the Key Vault secret that holds the profile.
// param shareProfiles = [
//   {
//     setting: 'PQAX_SHARE_PARTNER'
//     secretId: '/subscriptions/<id>/resourceGroups/<group>/providers/Microsoft.KeyVault/vaults/<vault>/secrets/<name>'
//   }
// ]
