metadata description = 'Application Insights, and the alerts on a failed or missing night.'

param name string
param location string
param principalId string
param alertEmails string[]
param targetNames string[]
param missingAfterHours int
param publicNetworkAccess 'Enabled' | 'Disabled'

var monitoringMetricsPublisher = '3913510d-42f4-4e42-8a64-420c390055eb'

var logLines = '''
traces
| where message startswith "pqax {"
| extend line = parse_json(substring(message, 5))
| extend event = tostring(line.event), target = tostring(line.target)
'''

var failures = '''
| where event in ("run_failed", "export_failed", "estate_failed", "report_failed", "digest_failed", "footprint_rejected", "event_not_published")
'''

// A night needs both events: a broken blob subscription logs nothing at all.
// Each workspace of a target for all of them runs under the target's name, a dot, and its own.
var completed = '''
| where event in ("run_completed", "export_completed") and tostring(line.narrowed) !~ "true"
| extend target = tostring(split(target, ".")[0])
'''

var alerts = [
  {
    name: 'failed'
    description: 'A run, an export, a page, a digest or an event failed, or a dropped file was rejected. The log line has the error.'
    window: 'PT1H'
    query: '${logLines}${failures}'
  }
  {
    name: 'missing'
    description: 'A target has had no completed run, or no export, for ${missingAfterHours} hours.'
    window: 'P2D'
    query: join(
      [
        'let completed = ${logLines}${completed}| where timestamp > ago(${missingAfterHours}h)'
        '| summarize kinds = dcount(event) by target'
        '| where kinds == 2;'
        'print target = dynamic(${string(targetNames)})'
        '| mv-expand target to typeof(string)'
        '| join kind=leftanti completed on target'
      ],
      '\n'
    )
  }
]

resource workspace 'Microsoft.OperationalInsights/workspaces@2022-10-01' = {
  name: name
  location: location
  properties: {
    sku: { name: 'PerGB2018' }
    retentionInDays: 90
    publicNetworkAccessForIngestion: publicNetworkAccess
    publicNetworkAccessForQuery: publicNetworkAccess
  }
}

resource insights 'Microsoft.Insights/components@2020-02-02' = {
  name: name
  location: location
  kind: 'web'
  properties: {
    Application_Type: 'web'
    WorkspaceResourceId: workspace.id
    DisableLocalAuth: true
    publicNetworkAccessForIngestion: publicNetworkAccess
    publicNetworkAccessForQuery: publicNetworkAccess
  }
}

resource grant 'Microsoft.Authorization/roleAssignments@2022-04-01' = {
  scope: insights
  name: guid(insights.id, principalId, monitoringMetricsPublisher)
  properties: {
    principalId: principalId
    principalType: 'ServicePrincipal'
    roleDefinitionId: subscriptionResourceId('Microsoft.Authorization/roleDefinitions', monitoringMetricsPublisher)
  }
}

resource recipients 'Microsoft.Insights/actionGroups@2023-01-01' = {
  name: name
  location: 'global'
  properties: {
    groupShortName: 'pqax'
    enabled: true
    emailReceivers: [
      for (address, index) in alertEmails: { name: 'email${index}', emailAddress: address, useCommonAlertSchema: true }
    ]
  }
}

resource rules 'Microsoft.Insights/scheduledQueryRules@2022-06-15' = [
  for alert in alerts: {
    name: '${name}-${alert.name}'
    location: location
    properties: {
      description: alert.description
      enabled: true
      severity: 2
      scopes: [insights.id]
      evaluationFrequency: 'PT1H'
      windowSize: alert.window
      autoMitigate: true
      // A new workspace has no tables to check the query against.
      skipQueryValidation: true
      criteria: {
        allOf: [
          {
            query: alert.query
            timeAggregation: 'Count'
            operator: 'GreaterThan'
            threshold: 0
            dimensions: [{ name: 'target', operator: 'Include', values: ['*'] }]
            failingPeriods: { numberOfEvaluationPeriods: 1, minFailingPeriodsToAlert: 1 }
          }
        ]
      }
      actions: { actionGroups: [recipients.id] }
    }
  }
]

output ids string[] = [workspace.id, insights.id]
output connectionString string = insights.properties.ConnectionString
