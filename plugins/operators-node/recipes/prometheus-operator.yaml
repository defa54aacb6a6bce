# yaml-language-server: $schema=./recipe.schema.json
apiVersion: operator-onboarding.io/v1
kind: Recipe
name: prometheus-operator
title: Prometheus Operator
description: Runs Prometheus, and builds its scrape settings from ServiceMonitors.
namespace: monitoring
deployments: [prometheus-operator]
container: prometheus-operator
requires:
  kubernetes: '1.25'

versions:
  - version: 0.93.1
    chart: 88.5.3
    crds:
      - https://github.com/prometheus-operator/prometheus-operator/releases/download/v0.93.1/stripped-down-crds.yaml
  - version: 0.93.0
    chart: 88.3.0
    crds:
      - https://github.com/prometheus-operator/prometheus-operator/releases/download/v0.93.0/stripped-down-crds.yaml
  - version: 0.85.0
    chart: 77.6.0
    crds:
      - https://github.com/prometheus-operator/prometheus-operator/releases/download/v0.85.0/stripped-down-crds.yaml

methods:
  helm:
    repository: https://prometheus-community.github.io/helm-charts
    chart: kube-prometheus-stack
    deletesCrds: false
    deployments: [kube-prometheus-stack-operator]
    # The chart is a whole monitoring stack. These leave the operator alone.
    values:
      alertmanager: { enabled: false }
      defaultRules: { create: false }
      grafana: { enabled: false }
      kubeStateMetrics: { enabled: false }
      kubernetesServiceMonitors: { enabled: false }
      nodeExporter: { enabled: false }
      prometheus: { enabled: false }
    pointers:
      resources: /prometheusOperator/resources
      args: /prometheusOperator/extraArgs
    imageTag: { at: /prometheusOperator/image/tag, value: 'v{version}' }
  base-repo:
    service: observability/kube-prometheus-stack
    overrideSecret: kube-prometheus-stack-values-override
    namespace: observability
    withoutNamespace: true
    # The whole stack has Services for the control plane.
    renders: { namespaces: [kube-system] }
    # The base sets no release name, so Flux prefixes the namespace.
    deployments: [observability-kube-prometh-operator]
    releases:
      - { tag: '2026.01', version: 0.85.0 }
  manifests:
    url: https://github.com/prometheus-operator/prometheus-operator/releases/download/v{version}/bundle.yaml
    namespace: default
  olm:
    package: prometheus
    channel: beta
    installModes: [AllNamespaces, OwnNamespace, SingleNamespace]
    csv: prometheusoperator.v{version}
    v1: true
    lastVersion: 0.70.0

kinds:
  - group: monitoring.coreos.com
    version: v1
    kind: Prometheus
    plural: prometheuses
    holdsData: true
    claims: &claims
      annotations: /spec/storage/volumeClaimTemplate/metadata/annotations
      # A new template means a new StatefulSet, and under `Delete` the old one takes its claims along.
      when: >-
        has(spec.?storage.volumeClaimTemplate)
        && spec.?persistentVolumeClaimRetentionPolicy.whenDeleted.orValue('Retain') != 'Delete'
      caveat: >-
        The operator restarts the pods for this, and annotates only new claims.
        Give those that exist the same annotations with `kubectl annotate pvc`.
    privileged:
      - at:
          - /spec/podMonitorNamespaceSelector
          - /spec/probeNamespaceSelector
          - /spec/ruleNamespaceSelector
          - /spec/scrapeConfigNamespaceSelector
          - /spec/serviceMonitorNamespaceSelector
        when: &not-own "value != {'matchLabels': {'kubernetes.io/metadata.name': object.metadata['namespace']}}"
        reason: has the operator copy settings and credentials from other namespaces
      - &pod
        at:
          - /spec/baseImage
          - /spec/containers
          - /spec/initContainers
          - /spec/thanos/baseImage
          - /spec/volumes
        reason: changes what its pods run or mount
      - &image
        at: [/spec/image, /spec/thanos/image]
        when: "!value.matches('^quay[.]io/(prometheus|thanos)/')"
        reason: changes what its pods run
      - &claim
        at: [/spec/storage/volumeClaimTemplate/spec/selector]
        reason: binds a volume that may hold another team's data
    deletion:
      effects:
        - { what: its pods, deleted: true }
        - what: its volume claims, with the samples
          when: has(spec.?storage.volumeClaimTemplate) && !has(spec.storage.emptyDir) && !has(spec.storage.ephemeral)
          deleted: spec.?persistentVolumeClaimRetentionPolicy.whenDeleted.orValue('Retain') == 'Delete'
          find:
            resource: pvc
            labels: "{'app.kubernetes.io/name': 'prometheus', 'prometheus': metadata.name}"
        - what: its samples, which have no lasting volume
          when: '!has(spec.?storage.volumeClaimTemplate) || has(spec.storage.emptyDir) || has(spec.storage.ephemeral)'
          deleted: true
    health: &health
      inProgress: >-
        has(status.conditions) && status.conditions.exists(c,
        has(c.observedGeneration) && c.observedGeneration < metadata.generation)
      # Available is false, with the reason NoPodReady, until the first pod starts.
      failed: has(status.conditions) && status.conditions.exists(c, c.type == 'Reconciled' && c.status == 'False')
      current: has(status.conditions) && status.conditions.exists(c, c.type == 'Available' && c.status == 'True')
      suspended: has(spec.paused) && spec.paused
      message: >-
        (status.conditions.filter(c, c.status != 'True').map(c,
        has(c.message) && c.message != '' ? c.message : c.reason) + ['Available'])[0]
    alerts:
      - &unavailable
        when: >-
          status.?conditions.orValue([]).exists(c, c.type == 'Available' && c.status == 'False'
          && has(c.lastTransitionTime) && timestamp(c.lastTransitionTime) + duration('15m') < now)
        cause: too-few-members
        message: >-
          status.conditions.filter(c, c.type == 'Available').map(c, c.?message.orValue('') != '' ? c.message : c.reason)[0]
        since: status.conditions.filter(c, c.type == 'Available')[0].lastTransitionTime
      - &ignored
        when: status.?conditions.orValue([]).exists(c, c.?reason.orValue('').contains('IgnoredFields'))
        cause: change-not-applied
        message: status.conditions.filter(c, c.?reason.orValue('').contains('IgnoredFields'))[0].message
      - when: >-
          spec.?storage.volumeClaimTemplate.spec.resources.requests.storage.hasValue() && volumes.exists(v,
          pods.exists(p, v.metadata.name.endsWith('-' + p.metadata.name))
          && quantity(string(v.spec.resources.requests.storage))
          .isLessThan(quantity(string(spec.storage.volumeClaimTemplate.spec.resources.requests.storage))))
        cause: change-not-applied
        message: >-
          'The operator does not grow volume claims that exist. Set each to '
          + string(spec.storage.volumeClaimTemplate.spec.resources.requests.storage) + ' by hand.'
      - &short
        when: has(status.availableReplicas) && status.availableReplicas < spec.?replicas.orValue(1) * spec.?shards.orValue(1)
        verdict: progressing
        cause: too-few-members
        message: >-
          string(status.availableReplicas) + ' of ' + string(spec.?replicas.orValue(1) * spec.?shards.orValue(1))
          + ' replicas are available.'
    pods: &labels "{'app.kubernetes.io/name': 'prometheus', 'prometheus': metadata.name}"
    volumes: *labels
    connections: "[{'title': 'HTTP API', 'address': 'prometheus-operated.' + metadata['namespace'] + '.svc:9090'}]"
  - group: monitoring.coreos.com
    version: v1
    kind: Alertmanager
    plural: alertmanagers
    claims: *claims
    privileged:
      - at: [/spec/alertmanagerConfigNamespaceSelector]
        when: *not-own
        reason: has the operator copy settings and credentials from other namespaces
      - *pod
      - *image
      - *claim
    deletion:
      effects:
        - { what: its pods, deleted: true }
        - what: its volume claims, with the silences
          when: has(spec.?storage.volumeClaimTemplate) && !has(spec.storage.emptyDir) && !has(spec.storage.ephemeral)
          deleted: spec.?persistentVolumeClaimRetentionPolicy.whenDeleted.orValue('Retain') == 'Delete'
          find:
            resource: pvc
            labels: "{'app.kubernetes.io/name': 'alertmanager', 'alertmanager': metadata.name}"
        - what: its silences, which have no lasting volume
          when: '!has(spec.?storage.volumeClaimTemplate) || has(spec.storage.emptyDir) || has(spec.storage.ephemeral)'
          deleted: true
    health: *health
    alerts: [*unavailable, *ignored, *short]
    pods: "{'app.kubernetes.io/name': 'alertmanager', 'alertmanager': metadata.name}"
  - group: monitoring.coreos.com
    version: v1
    kind: ServiceMonitor
    plural: servicemonitors
    privileged:
      - &targets-elsewhere
        at: [/spec/namespaceSelector]
        when: value.?any.orValue(false) || value.?matchNames.orValue([]).exists(name, name != object.metadata['namespace'])
        reason: scrapes other namespaces
      - at: [/spec/endpoints/*/*, /spec/endpoints/*/tlsConfig/*]
        when: key.endsWith('File')
        reason: has Prometheus use its own files, such as its token, for a target
    statusless: true
    # Only the feature gate StatusForConfigurationResources gives it a status.
    alerts: &rejected
      - when: >-
          status.?bindings.orValue([]).exists(b, b.?conditions.orValue([]).exists(c, c.type == 'Accepted'
          && c.status == 'False' && c.?observedGeneration.orValue(0) in [0, metadata.?generation.orValue(0)]))
        cause: rejected
        message: >-
          status.bindings.map(b, b.?conditions.orValue([]).filter(c, c.status == 'False'))
          .filter(refusals, size(refusals) > 0)[0][0].message
      - when: events.exists(e, e.reason == 'InvalidConfiguration')
        cause: rejected
        message: events.filter(e, e.reason == 'InvalidConfiguration')[0].message
  - group: monitoring.coreos.com
    version: v1
    kind: PodMonitor
    plural: podmonitors
    privileged: [*targets-elsewhere]
    statusless: true
    alerts: *rejected
  - group: monitoring.coreos.com
    version: v1
    kind: PrometheusRule
    plural: prometheusrules
    statusless: true
    alerts: *rejected

presets:
  - name: prometheus
    title: Prometheus
    description: A Prometheus server, with its ServiceAccount and the rights to find its targets.
    entityType: monitoring
    # Its pods carry the label prometheus-<name>-<revision hash>.
    maxNameLength: 41
    variables:
      account: "'prometheus-' + workload.name"
      clusterRole: "'prometheus.' + workload['namespace'] + '.' + workload.name"
    fields:
      replicas:
        title: Replicas
        promotion: grows
        schema: { type: integer, minimum: 1, maximum: 10, default: 1 }
        sets: [/spec/replicas]
      retention:
        title: Retention
        promotion: grows
        schema:
          {
            type: string,
            pattern: '^[1-9]\d{0,3}[hdwy]$',
            patternHint: a time such as 15d,
            default: 15d,
          }
        sets: [/spec/retention]
      scrapeInterval:
        title: Scrape interval
        schema:
          &interval {
            type: string,
            pattern: '^[1-9]\d{0,3}[smh]$',
            patternHint: a time such as 30s,
            default: 30s,
          }
        sets: [/spec/scrapeInterval]
      storageSize:
        title: Storage size
        role: storage-size
        required: true
        schema:
          {
            type: string,
            pattern: '^[1-9]\d*(\.\d+)?(Mi|Gi|Ti|M|G|T)$',
            patternHint: a size such as 10Gi,
            default: 10Gi,
          }
        sets:
          [/spec/storage/volumeClaimTemplate/spec/resources/requests/storage]
      storageClass:
        title: Storage class
        role: storage-class
        schema:
          {
            type: string,
            maxLength: 253,
            pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$',
            patternHint: 'lower-case letters, digits, dots and hyphens',
          }
        sets: [/spec/storage/volumeClaimTemplate/spec/storageClassName]
      cpu:
        title: CPU request
        promotion: grows
        schema:
          {
            type: string,
            pattern: '^(\d+m|\d+(\.\d{1,3})?)$',
            patternHint: an amount such as 500m or 2,
            default: 250m,
          }
        sets: [/spec/resources/requests/cpu]
      memory:
        title: Memory
        promotion: grows
        description: Both the request and the limit.
        schema:
          {
            type: string,
            pattern: '^[1-9]\d*(\.\d+)?(Mi|Gi|M|G)$',
            patternHint: a size such as 1Gi,
            default: 1Gi,
          }
        sets: [/spec/resources/limits/memory, /spec/resources/requests/memory]
      monitorLabels:
        title: Labels of the ServiceMonitors to follow
        description: With none, it follows them all.
        schema: &label-map
          type: object
          propertyNames:
            {
              pattern: '^([-a-z0-9.]+/)?[A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?$',
              patternHint: keyed by label names,
            }
          additionalProperties:
            {
              type: string,
              pattern: '^([A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?)?$',
              patternHint: a label value,
            }
        sets: [/spec/serviceMonitorSelector/matchLabels]
      allNamespaces:
        title: Monitor all namespaces
        description: Takes a ClusterRole. Otherwise it sees only its own namespace.
        schema: { type: boolean, default: false }
        sets: [/spec/serviceMonitorNamespaceSelector]
        write: 'value ? {} : null'
        read: value != null
        guards:
          - on: change
            refuse: self != null && !(has(self.spec.serviceAccountName) && self.spec.serviceAccountName == variables.account)
            message: This Prometheus has a ServiceAccount and rights of its own.
            remedy: Change its selector and its RBAC by hand, in Git.
    manifests:
      - id: prometheus
        object:
          apiVersion: monitoring.coreos.com/v1
          kind: Prometheus
          spec:
            serviceMonitorSelector: {}
            ruleSelector: {}
        parts:
          # The image runs as nobody, who could not write to a new volume.
          # OpenShift assigns the ids itself, and refuses a pod with others.
          - at: /spec/securityContext
            from: >-
              cluster.openshift ? {'runAsNonRoot': true}
              : {'runAsNonRoot': true, 'runAsUser': 65534, 'fsGroup': 65534}
            createOnly: true
          - { at: /spec/serviceAccountName, from: variables.account }
      - id: account
        name: variables.account
        object: { apiVersion: v1, kind: ServiceAccount }
      - id: role
        name: variables.account
        when: '!values.allNamespaces'
        object:
          apiVersion: rbac.authorization.k8s.io/v1
          kind: Role
          rules:
            - &targets {
                apiGroups: [''],
                resources: [services, endpoints, pods],
                verbs: [get, list, watch],
              }
            - &slices {
                apiGroups: [discovery.k8s.io],
                resources: [endpointslices],
                verbs: [get, list, watch],
              }
            - &ingresses {
                apiGroups: [networking.k8s.io],
                resources: [ingresses],
                verbs: [get, list, watch],
              }
      - id: binding
        name: variables.account
        when: '!values.allNamespaces'
        object:
          apiVersion: rbac.authorization.k8s.io/v1
          kind: RoleBinding
          roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role }
        parts:
          - { at: /roleRef/name, from: variables.account }
          - &subjects
            at: /subjects
            from: "[{'kind': 'ServiceAccount', 'name': variables.account, 'namespace': workload['namespace']}]"
      - id: cluster-role
        name: variables.clusterRole
        when: values.allNamespaces
        clusterScoped: true
        object:
          apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRole
          rules:
            - *targets
            - *slices
            - *ingresses
            - {
                apiGroups: [''],
                resources: [nodes, nodes/metrics],
                verbs: [get, list, watch],
              }
            - { nonResourceURLs: [/metrics], verbs: [get] }
      - id: cluster-binding
        name: variables.clusterRole
        when: values.allNamespaces
        clusterScoped: true
        object:
          apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRoleBinding
          roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole }
        parts:
          - { at: /roleRef/name, from: variables.clusterRole }
          - *subjects
    corrections:
      - at: /spec/securityContext
        when: cluster.openshift
        was: { runAsNonRoot: true, runAsUser: 65534, fsGroup: 65534 }
        value: { runAsNonRoot: true }
        does: leaves the user id of Prometheus to OpenShift

  - name: service-monitor
    title: ServiceMonitor
    description: Has Prometheus scrape the Services that carry some labels.
    entityType: service-monitor
    fields:
      selector:
        title: Labels of the Services
        required: true
        schema: { <<: *label-map, minProperties: 1 }
        sets: [/spec/selector/matchLabels]
      port:
        title: Port
        description: The port's name in the Service.
        required: true
        schema:
          {
            type: string,
            maxLength: 63,
            pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$',
            patternHint: a port's name,
            default: metrics,
          }
        sets: [/spec/endpoints/0/port]
      path:
        title: Path
        schema:
          {
            type: string,
            pattern: '^/[-\w./]*$',
            patternHint: a path such as /metrics,
            default: /metrics,
          }
        sets: [/spec/endpoints/0/path]
      interval:
        title: Scrape interval
        schema: *interval
        sets: [/spec/endpoints/0/interval]
      labels:
        title: Its own labels
        description: For a Prometheus that follows only some ServiceMonitors.
        schema: *label-map
        sets: [/metadata/labels]
    manifests:
      - id: monitor
        object:
          apiVersion: monitoring.coreos.com/v1
          kind: ServiceMonitor
          spec: { selector: {}, endpoints: [{}] }

# The webhook judges only PrometheusRules and AlertmanagerConfigs. The operator
# leaves a monitor that breaks a validation out of the configuration, so that
# its scraping stops.
rules:
  - kinds: [Prometheus, Alertmanager]
    volumes:
      - size: /spec/storage/volumeClaimTemplate/spec/resources/requests/storage
        class: /spec/storage/volumeClaimTemplate/spec/storageClassName
        claims: "'.+-' + object.kind.lowerAscii() + '-' + object.metadata.name + '-(shard-[0-9]+-)?[0-9]+'"
    variables:
      hadVolume: >-
        has(oldObject.spec.?storage.volumeClaimTemplate) && !has(oldObject.spec.storage.emptyDir) &&
        !has(oldObject.spec.storage.ephemeral)
    guards:
      - at: /spec/*
        on: change
        severity: warning
        refuse: >-
          !variables.hadVolume &&
          !key.matches('.(Selector|Interval|Timeout|Limit)$|^(replicas|paused|externalLabels|remoteRead|remoteWrite|alerting|scrapeClasses|additional.*Configs)$')
          || !variables.hadVolume && key == 'nodeSelector'
        message: It has no persistent volume, and this change replaces its pods, so all that they store is lost.
        remedy: Give it `storage` in the same change, so that this is the last time.
      - at: /spec/storage
        on: change
        refuse: >-
          variables.hadVolume && (value == null || !has(value.volumeClaimTemplate) ||
          has(value.emptyDir) || has(value.ephemeral) ||
          value.volumeClaimTemplate.?metadata.name.orValue('') !=
          previous.volumeClaimTemplate.?metadata.name.orValue(''))
        message: Its pods would leave their volumes, and start with no data.
        remedy: Keep `volumeClaimTemplate` and its name.
      - at: /spec/storage/volumeClaimTemplate/spec/resources/requests/storage
        on: change
        severity: warning
        refuse: >-
          value != null && previous != null &&
          quantity(string(value)).isGreaterThan(quantity(string(previous)))
        message: The operator does not grow the volumes that exist.
        remedy: After the merge, set the same size on each PersistentVolumeClaim.
      - at: /spec/storage/emptyDir|ephemeral
        severity: warning
        refuse: has(parent.volumeClaimTemplate)
        message: '{{ key }} takes the place of `volumeClaimTemplate`, so nothing would outlast a pod.'
        remedy: Leave it out.

  - kinds: [Alertmanager]
    guards:
      - at: /metadata/name
        on: create
        refuse: value.size() > 39
        message: Its pods carry its name in a label, which would pass 63 characters.
        remedy: Use at most 39 characters.

  - kinds: [Prometheus]
    validations:
      - at: /spec/scrapeTimeout
        field: scrapeInterval
        refuse: seconds(value) > seconds(parent.?scrapeInterval.orValue('30s'))
        message: Its scrape timeout, {{ value }}, is longer than its scrape interval.
        remedy: Lengthen the interval, or shorten `scrapeTimeout`.
      - at: /spec/remoteWrite/*
        refuse: "['basicAuth', 'oauth2', 'authorization', 'sigv4', 'azureAd'].filter(k, k in value).size() > 1"
        message: A remote write signs in in more than one way.
        remedy: Keep one.
      - at: /spec/scrapeClasses
        refuse: value.filter(each, each.?default.orValue(false)).size() > 1
        message: More than one scrape class is the default.
        remedy: Keep one.
    guards:
      - at: /metadata/name
        on: create
        refuse: value.size() > 41
        message: Its pods carry its name in a label, which would pass 63 characters.
        remedy: Use at most 41 characters.
      - at: /spec/retention
        on: change
        severity: warning
        refuse: >-
          variables.hadVolume && !has(parent.retentionSize) && seconds(value == null ? '24h' : value)
          < seconds(previous == null ? '24h' : previous) || variables.hadVolume && value != null &&
          previous != null && seconds(value) < seconds(previous)
        message: With a shorter retention, Prometheus deletes the older samples when it restarts.
        remedy: Keep {{ previous }} if you need them.
      - at: /spec/shards
        on: change
        severity: warning
        refuse: 'previous != null && (value == null ? 1 : value) < previous'
        message: The samples of the shards that go are not moved, and can no longer be queried.
        remedy: Make sure that they are stored elsewhere.
      - at: /spec/retentionSize
        severity: warning
        refuse: >-
          value.matches('^[0-9]+[KMGT]i?B$') && !quantity(value.replace('iB', 'B').replace('B',
          'i')).isLessThan(quantity(string(parent.storage.volumeClaimTemplate.spec.resources.requests.storage)))
        message: '`retentionSize` is {{ value }}, so the volume would fill before anything is deleted.'
        remedy: Keep it to about 80% of the volume.

  - kinds: [ServiceMonitor, PodMonitor]
    validations:
      - at: /spec/endpoints|podMetricsEndpoints/*/interval
        refuse: seconds(parent.scrapeTimeout) > seconds(value)
        message: The interval, {{ value }}, is shorter than the scrape timeout, {{ parent.scrapeTimeout }}, so the operator would stop scraping.
        remedy: Lengthen the interval, or shorten `scrapeTimeout`.
      - at: /spec/endpoints|podMetricsEndpoints/*
        refuse: >-
          ['basicAuth', 'oauth2', 'authorization'].filter(k, k in value).size() +
          (value.?bearerTokenSecret.name.orValue('') == '' ? 0 : 1) > 1
        message: An endpoint signs in in more than one way.
        remedy: Keep one.
      - at: /spec/endpoints|podMetricsEndpoints/*/authorization/type
        refuse: value.lowerAscii() == 'basic'
        message: '`authorization` cannot be of the type Basic.'
        remedy: Use `basicAuth`.
      - at: /spec/endpoints|podMetricsEndpoints/*/tlsConfig
        refuse: >-
          (has(value.certFile) || value.?cert.orValue({}).size() > 0) != (has(value.keyFile) ||
          has(value.keySecret))
        message: A client certificate and its key go together.
        remedy: Give both, or neither.
      - at: /spec/selector/matchExpressions/*
        refuse: >-
          !(value.operator in (value.?values.orValue([]).size() > 0 ? ['In', 'NotIn'] : ['Exists',
          'DoesNotExist']))
        message: The selector on {{ value.key }} is not valid.
        remedy: '`In` and `NotIn` take values, and `Exists` and `DoesNotExist` take none.'
      - at: /spec/endpoints|podMetricsEndpoints/*/relabelings|metricRelabelings/*/regex
        refuse: '!isRegex(value)'
        message: '{{ value }} is no regular expression to Prometheus.'
        remedy: Write it in RE2, which has no look-around.
      - at: /spec/endpoints|podMetricsEndpoints/*/relabelings|metricRelabelings/*
        refuse: >-
          value.?action.orValue('replace').lowerAscii() in ['replace', 'hashmod', 'lowercase',
          'uppercase', 'keepequal', 'dropequal'] && value.?targetLabel.orValue('') == '' ||
          value.?action.orValue('replace').lowerAscii() == 'hashmod' && value.?modulus.orValue(0) == 0
        message: A relabelling lacks the `targetLabel` or the `modulus` that its action needs.
        remedy: Add it.
      - at: /spec/endpoints|podMetricsEndpoints/*/relabelings|metricRelabelings/*
        refuse: >-
          {'labeldrop': ['sourceLabels', 'targetLabel', 'modulus'], 'labelkeep': ['sourceLabels',
          'targetLabel', 'modulus'], 'keepequal': ['modulus'], 'dropequal':
          ['modulus']}[value.?action.orValue('replace').lowerAscii()].exists(k, k in value)
        message: The action {{ value.action }} is given a field that it does not take.
        remedy: '`labeldrop` and `labelkeep` take only `regex`, and `keepequal` and `dropequal` only labels.'
    guards:
      - at: /spec/endpoints|podMetricsEndpoints/*/scrapeTimeout
        severity: warning
        refuse: >-
          !has(parent.interval) && seconds(value) > (neighbours.Prometheus.size() > 0 ?
          neighbours.Prometheus.map(each, seconds(each.spec.?scrapeInterval.orValue('30s'))).min() :
          30.0)
        message: The scrape timeout, {{ value }}, may be longer than its Prometheus's interval, and the operator would then stop scraping.
        remedy: Set an `interval` that is at least as long.
      - at: /spec/endpoints|podMetricsEndpoints/*/port
        severity: warning
        refuse: value.matches('^[0-9]+$')
        message: '`port` takes the name of a port, so {{ value }} would match none.'
        remedy: Give the port's name.

  - kinds: [PrometheusRule]
    validations:
      - at: /spec/groups
        refuse: value.map(each, each.name).distinct().size() < value.size()
        message: Two groups have the same name.
        remedy: Give each its own.
      - at: /spec/groups/*/rules/*
        refuse: (value.?alert.orValue('') == '') == (value.?record.orValue('') == '')
        message: A rule is either an `alert` or a `record`.
        remedy: Give exactly one of them.
      - at: /spec/groups/*/rules/*/record
        refuse: >-
          value != '' && (parent.?annotations.orValue({}).size() > 0 || ['for',
          'keep_firing_for'].exists(k, k in parent && parent[k] != '' && seconds(parent[k]) > 0.0))
        message: The recording rule {{ value }} takes no `annotations`, `for` or `keep_firing_for`.
        remedy: Leave them out.
      - at: /spec/groups/*/rules/*/expr
        refuse: '!isPromQL(string(value))'
        message: Prometheus cannot read the query {{ value }}.
        remedy: Correct it. `promtool check rules` says where it fails.
      - at:
          - /spec/groups/*/rules/*/labels/__name__
          - /spec/groups/*/labels/__name__
        refuse: 'true'
        message: A rule cannot set the label `__name__`.
        remedy: Leave it out.
      - at: /spec/groups/*/rules/*
        refuse: >-
          has(value.alert) && [value.?labels.orValue({}),
          value.?annotations.orValue({})].exists(texts, texts.exists(name, !isGoTemplate('{{$labels :=
          0}}{{$value := 0}}{{$externalLabels := 0}}{{$externalURL := 0}}' + string(texts[name]))))
        message: A label or an annotation of {{ value.alert }} is no valid template.
        remedy: Close each action and block, and use only `$labels`, `$value`, `$externalLabels` and `$externalURL`.
      - at: /spec/groups/*/rules/*/record
        refuse: value != '' && !value.matches('^[a-zA-Z_:][a-zA-Z0-9_:]*$')
        message: The operator's webhook refuses the metric name {{ value }}.
        remedy: Use letters, digits, underscores and colons.
      - at:
          - /spec/groups/*/rules/*/labels|annotations/*
          - /spec/groups/*/labels/*
        refuse: "!key.matches('^[a-zA-Z_][a-zA-Z0-9_]*$')"
        message: The operator's webhook refuses the name {{ key }}.
        remedy: Use letters, digits and underscores.

  - kinds: [AlertmanagerConfig.monitoring.coreos.com]
    validations:
      - at: /spec/receivers|muteTimeIntervals|timeIntervals
        refuse: value.map(each, each.name).distinct().size() < value.size()
        message: Two {{ key }} have the same name.
        remedy: Give each its own.
      - at: /spec/route
        refuse: value.?receiver.orValue('') == ''
        message: The top route has no receiver.
        remedy: Name one.
      - at: /spec/route/**/receiver
        refuse: value != '' && !object.spec.?receivers.orValue([]).exists(each, each.name == value)
        message: There is no receiver {{ value }}.
        remedy: Add it to `receivers`.
      - at: /spec/route/**/muteTimeIntervals|activeTimeIntervals/*
        refuse: >-
          !(object.spec.?muteTimeIntervals.orValue([]) +
          object.spec.?timeIntervals.orValue([])).exists(each, each.name == value)
        message: There is no time interval {{ value }}.
        remedy: Define it.
      - at: /spec/route/**/groupBy
        refuse: value.distinct().size() < value.size() || value.size() > 1 && '...' in value
        message: '`groupBy` repeats a label, or has others beside `...`.'
        remedy: List each label once.
      - at: /spec/receivers/*/webhookConfigs/*
        refuse: '!has(value.url) && !has(value.urlSecret)'
        message: A webhook has no address.
        remedy: Give it `url` or `urlSecret`.
