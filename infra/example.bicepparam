// Copy this file within this folder, edit the copy, and pass it to deploy.sh. main.bicep describes every parameter.
using 'main.bicep'

param targets = [
  { name: 'sales', workspace: '00000000-0000-0000-0000-000000000000' }
  // { name: 'all', workspace: '*' }
  // { name: 'raw', adls: 'https://mylake.dfs.core.windows.net/raw', depth: 'files' }
  // { name: 'partner', shareProfileSetting: 'PQAX_SHARE_PARTNER' }
]

param alertEmails = ['data-platform@example.com']

// param exportUrl = 'https://onelake.dfs.fabric.microsoft.com/<workspace id>/<lakehouse id>/Tables'

// param scannedAccountIds = [
//   '/subscriptions/<id>/resourceGroups/<group>/providers/Microsoft.Storage/storageAccounts/mylake'
// ]

// param shareProfiles = [
//   {
//     setting: 'PQAX_SHARE_PARTNER'
//     secretId: '/subscriptions/<id>/resourceGroups/<group>/providers/Microsoft.KeyVault/vaults/<vault>/secrets/<name>'
//   }
// ]
