# What the first release wrote into the sample fleet, by path. Do not bring it up to date.
applications/overlays/dev/services/cert-manager/clusterextension.yaml: |
  apiVersion: olm.operatorframework.io/v1
  kind: ClusterExtension
  metadata:
    name: cert-manager
    annotations:
      operator-onboarding.io/operator: cert-manager
      kustomize.toolkit.fluxcd.io/prune: disabled
  spec:
    namespace: cert-manager
    serviceAccount:
      name: cert-manager-installer
    source:
      sourceType: Catalog
      catalog:
        packageName: cert-manager
        version: 1.21.1
applications/overlays/dev/services/cert-manager/installer.yaml: |
  apiVersion: v1
  kind: ServiceAccount
  metadata:
    name: cert-manager-installer
    namespace: cert-manager
    annotations:
      kustomize.toolkit.fluxcd.io/prune: disabled
  ---
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    name: cert-manager-installer
    annotations:
      kustomize.toolkit.fluxcd.io/prune: disabled
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: cluster-admin
  subjects:
    - kind: ServiceAccount
      name: cert-manager-installer
      namespace: cert-manager
applications/overlays/dev/services/cert-manager/kustomization.yaml: |
  apiVersion: kustomize.config.k8s.io/v1beta1
  kind: Kustomization
  resources:
    - installer.yaml
    - clusterextension.yaml
applications/overlays/dev/services/fluxcd/cert-manager.yaml: |
  apiVersion: kustomize.toolkit.fluxcd.io/v1
  kind: Kustomization
  metadata:
    name: cert-manager
    namespace: flux-system
  spec:
    dependsOn:
      - name: namespaces
        namespace: flux-system
    interval: 15m
    retryInterval: 1m
    timeout: 10m
    sourceRef:
      kind: GitRepository
      name: flux-system
      namespace: flux-system
    path: ./applications/overlays/dev/services/cert-manager
    prune: true
    wait: true
    healthCheckExprs:
      - apiVersion: olm.operatorframework.io/v1
        kind: ClusterExtension
        failed: status.conditions.exists(c, c.type == 'Progressing' && c.reason == 'Blocked')
        current: status.conditions.exists(c, c.type == 'Installed' && c.status == 'True')
    commonMetadata:
      labels:
        app.kubernetes.io/part-of: cert-manager
        app.kubernetes.io/managed-by: flux
        opencenter/managed-by: opencenter
applications/overlays/dev/services/fluxcd/kustomization.yaml: |
  apiVersion: kustomize.config.k8s.io/v1beta1
  kind: Kustomization
  resources:
    - ./cert-manager.yaml
    - ./namespaces.yaml
    - ./sources.yaml
    - ./storefront.yaml
applications/overlays/dev/services/fluxcd/namespaces.yaml: |
  apiVersion: kustomize.toolkit.fluxcd.io/v1
  kind: Kustomization
  metadata:
    name: namespaces
    namespace: flux-system
  spec:
    interval: 15m
    retryInterval: 1m
    timeout: 10m
    sourceRef:
      kind: GitRepository
      name: flux-system
      namespace: flux-system
    path: ./applications/overlays/dev/services/namespaces
    prune: true
    wait: true
    commonMetadata:
      labels:
        app.kubernetes.io/part-of: namespaces
        app.kubernetes.io/managed-by: flux
        opencenter/managed-by: opencenter
applications/overlays/dev/services/namespaces/cert-manager.yaml: |
  apiVersion: v1
  kind: Namespace
  metadata:
    name: cert-manager
    annotations:
      kustomize.toolkit.fluxcd.io/prune: disabled
applications/overlays/dev/services/namespaces/kustomization.yaml: |
  apiVersion: kustomize.config.k8s.io/v1beta1
  kind: Kustomization
  resources:
    - cert-manager.yaml
clusters/edge/applications/argocd-operator.yaml: |
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata:
    name: argocd-operator
    namespace: argocd
    annotations:
      argocd.argoproj.io/sync-wave: "0"
      operator-onboarding.io/operator: argocd-operator
    finalizers:
      - resources-finalizer.argocd.argoproj.io
  spec:
    project: default
    source:
      repoURL: https://git.example.com/platform/fleet
      targetRevision: main
      path: clusters/edge/services/argocd-operator
    destination:
      server: https://kubernetes.default.svc
      namespace: argocd-operator-system
    syncPolicy:
      automated:
        prune: true
        selfHeal: true
      syncOptions:
        - ServerSideApply=true
        - SkipDryRunOnMissingResource=true
      retry:
        limit: 30
        backoff:
          duration: 10s
          factor: 2
          maxDuration: 3m
clusters/edge/applications/cert-manager.yaml: |
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata:
    name: cert-manager
    namespace: argocd
    annotations:
      argocd.argoproj.io/sync-wave: "1"
    finalizers:
      - resources-finalizer.argocd.argoproj.io
  spec:
    project: default
    source:
      repoURL: https://git.example.com/platform/fleet
      targetRevision: main
      path: clusters/edge/services/cert-manager
    destination:
      server: https://kubernetes.default.svc
      namespace: operators
    syncPolicy:
      automated:
        prune: true
        selfHeal: true
      syncOptions:
        - ServerSideApply=true
        - SkipDryRunOnMissingResource=true
      retry:
        limit: 30
        backoff:
          duration: 10s
          factor: 2
          maxDuration: 3m
clusters/edge/applications/events.yaml: |
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata:
    name: events
    namespace: argocd
    annotations:
      argocd.argoproj.io/sync-wave: "1"
    finalizers:
      - resources-finalizer.argocd.argoproj.io
  spec:
    project: default
    source:
      repoURL: https://git.example.com/platform/fleet
      targetRevision: main
      path: clusters/edge/services/events
    destination:
      server: https://kubernetes.default.svc
      namespace: streams
    syncPolicy:
      automated:
        prune: true
        selfHeal: true
      syncOptions:
        - ServerSideApply=true
        - SkipDryRunOnMissingResource=true
      retry:
        limit: 30
        backoff:
          duration: 10s
          factor: 2
          maxDuration: 3m
clusters/edge/applications/kustomization.yaml: |
  apiVersion: kustomize.config.k8s.io/v1beta1
  kind: Kustomization
  resources:
    - ./argocd-operator.yaml
    - ./cert-manager.yaml
    - ./events.yaml
    - ./kiosk.yaml
    - ./main.yaml
    - ./namespaces.yaml
    - ./olm.yaml
    - ./prometheus-operator.yaml
    - ./strimzi.yaml
clusters/edge/applications/main.yaml: |
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata:
    name: main
    namespace: argocd
    annotations:
      argocd.argoproj.io/sync-wave: "1"
    finalizers:
      - resources-finalizer.argocd.argoproj.io
  spec:
    project: default
    source:
      repoURL: https://git.example.com/platform/fleet
      targetRevision: main
      path: clusters/edge/services/main
    destination:
      server: https://kubernetes.default.svc
      namespace: streams
    syncPolicy:
      automated:
        prune: true
        selfHeal: true
      syncOptions:
        - ServerSideApply=true
        - SkipDryRunOnMissingResource=true
      retry:
        limit: 30
        backoff:
          duration: 10s
          factor: 2
          maxDuration: 3m
clusters/edge/applications/namespaces.yaml: |
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata:
    name: namespaces
    namespace: argocd
    annotations:
      argocd.argoproj.io/sync-wave: "-2"
    finalizers:
      - resources-finalizer.argocd.argoproj.io
  spec:
    project: default
    source:
      repoURL: https://git.example.com/platform/fleet
      targetRevision: main
      path: clusters/edge/services/namespaces
    destination:
      server: https://kubernetes.default.svc
      namespace: argocd
    syncPolicy:
      automated:
        prune: true
        selfHeal: true
      syncOptions:
        - ServerSideApply=true
        - SkipDryRunOnMissingResource=true
      retry:
        limit: 30
        backoff:
          duration: 10s
          factor: 2
          maxDuration: 3m
clusters/edge/applications/olm.yaml: |
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata:
    name: olm
    namespace: argocd
    annotations:
      argocd.argoproj.io/sync-wave: "0"
      operator-onboarding.io/operator: olm
    finalizers:
      - resources-finalizer.argocd.argoproj.io
  spec:
    project: default
    source:
      repoURL: https://git.example.com/platform/fleet
      targetRevision: main
      path: clusters/edge/services/olm
    destination:
      server: https://kubernetes.default.svc
      namespace: olm
    syncPolicy:
      automated:
        prune: true
        selfHeal: true
      syncOptions:
        - ServerSideApply=true
        - SkipDryRunOnMissingResource=true
      retry:
        limit: 30
        backoff:
          duration: 10s
          factor: 2
          maxDuration: 3m
clusters/edge/applications/prometheus-operator.yaml: |
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata:
    name: prometheus-operator
    namespace: argocd
    annotations:
      argocd.argoproj.io/sync-wave: "0"
      operator-onboarding.io/operator: prometheus-operator
    finalizers:
      - resources-finalizer.argocd.argoproj.io
  spec:
    project: default
    source:
      repoURL: https://git.example.com/platform/fleet
      targetRevision: main
      path: clusters/edge/services/prometheus-operator
    destination:
      server: https://kubernetes.default.svc
      namespace: default
    syncPolicy:
      automated:
        prune: true
        selfHeal: true
      syncOptions:
        - ServerSideApply=true
        - SkipDryRunOnMissingResource=true
      retry:
        limit: 30
        backoff:
          duration: 10s
          factor: 2
          maxDuration: 3m
clusters/edge/applications/strimzi.yaml: |
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata:
    name: strimzi
    namespace: argocd
    annotations:
      argocd.argoproj.io/sync-wave: "0"
      operator-onboarding.io/operator: strimzi
    finalizers:
      - resources-finalizer.argocd.argoproj.io
  spec:
    project: default
    source:
      repoURL: quay.io/strimzi-helm
      chart: strimzi-kafka-operator
      targetRevision: 1.2.0
      helm:
        releaseName: strimzi-kafka-operator
        valuesObject:
          watchNamespaces:
            - streams
    destination:
      server: https://kubernetes.default.svc
      namespace: kafka-system
    syncPolicy:
      automated:
        prune: false
        selfHeal: true
      syncOptions:
        - ServerSideApply=true
        - SkipDryRunOnMissingResource=true
      retry:
        limit: 30
        backoff:
          duration: 10s
          factor: 2
          maxDuration: 3m
clusters/edge/services/argocd-operator/kustomization.yaml: |
  apiVersion: kustomize.config.k8s.io/v1beta1
  kind: Kustomization
  metadata:
    annotations:
      operator-onboarding.io/operator: argocd-operator
  resources:
    - https://github.com/argoproj-labs/argocd-operator/config/default?ref=v0.18.0
  patches:
    - target:
        group: apiextensions.k8s.io
        kind: CustomResourceDefinition
      patch: |
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata:
          name: any
          annotations:
            argocd.argoproj.io/sync-options: ServerSideApply=true,Prune=false,Delete=false
    - target:
        kind: Namespace
      patch: |
        apiVersion: v1
        kind: Namespace
        metadata:
          name: any
          annotations:
            argocd.argoproj.io/sync-options: Prune=false,Delete=false
clusters/edge/services/cert-manager/kustomization.yaml: |
  apiVersion: kustomize.config.k8s.io/v1beta1
  kind: Kustomization
  resources:
    - subscription.yaml
    - readiness-hook.yaml
clusters/edge/services/cert-manager/readiness-hook.yaml: |
  apiVersion: v1
  kind: ServiceAccount
  metadata:
    name: cert-manager-ready
    namespace: operators
  ---
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    name: cert-manager-ready
    namespace: operators
  rules:
    - apiGroups:
        - apps
      resources:
        - deployments
      verbs:
        - get
        - list
        - watch
  ---
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    name: cert-manager-ready
    namespace: operators
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: cert-manager-ready
  subjects:
    - kind: ServiceAccount
      name: cert-manager-ready
      namespace: operators
  ---
  apiVersion: batch/v1
  kind: Job
  metadata:
    name: cert-manager-ready
    namespace: operators
    annotations:
      argocd.argoproj.io/hook: Sync
      argocd.argoproj.io/hook-delete-policy: BeforeHookCreation,HookSucceeded
      argocd.argoproj.io/sync-wave: "1"
  spec:
    backoffLimit: 2
    template:
      spec:
        serviceAccountName: cert-manager-ready
        restartPolicy: Never
        initContainers:
          - name: wait-1
            image: registry.k8s.io/kubectl:v1.34.1
            args:
              - wait
              - --timeout=10m
              - --for=create
              - deployment/cert-manager
              - deployment/cert-manager-webhook
              - deployment/cert-manager-cainjector
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                  - ALL
              seccompProfile:
                type: RuntimeDefault
        containers:
          - name: wait-2
            image: registry.k8s.io/kubectl:v1.34.1
            args:
              - wait
              - --timeout=10m
              - --for=condition=Available
              - deployment/cert-manager
              - deployment/cert-manager-webhook
              - deployment/cert-manager-cainjector
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                  - ALL
              seccompProfile:
                type: RuntimeDefault
clusters/edge/services/cert-manager/subscription.yaml: |
  apiVersion: operators.coreos.com/v1alpha1
  kind: Subscription
  metadata:
    name: cert-manager
    namespace: operators
    annotations:
      operator-onboarding.io/operator: cert-manager
      argocd.argoproj.io/sync-options: SkipDryRunOnMissingResource=true
  spec:
    name: cert-manager
    channel: stable
    source: operatorhubio-catalog
    sourceNamespace: olm
    installPlanApproval: Automatic
clusters/edge/services/events/kafka-events.yaml: |
  apiVersion: kafka.strimzi.io/v1
  kind: Kafka
  metadata:
    name: events
    namespace: streams
    annotations:
      operator-onboarding.io/preset: strimzi/kafka
      operator-onboarding.io/workload: Kafka.kafka.strimzi.io/streams/events
      operator-onboarding.io/owner: group:default/shop
      argocd.argoproj.io/sync-options: SkipDryRunOnMissingResource=true,Prune=false,Delete=false
  spec:
    kafka:
      listeners:
        - name: tls
          port: 9093
          type: internal
          tls: true
          authentication:
            type: scram-sha-512
      config:
        offsets.topic.replication.factor: 3
        transaction.state.log.replication.factor: 3
        transaction.state.log.min.isr: 2
        default.replication.factor: 3
        min.insync.replicas: 2
      version: 4.3.1
    entityOperator:
      topicOperator: {}
      userOperator: {}
clusters/edge/services/events/kafkanodepool-events-main.yaml: |
  apiVersion: kafka.strimzi.io/v1
  kind: KafkaNodePool
  metadata:
    name: events-main
    namespace: streams
    labels:
      strimzi.io/cluster: events
    annotations:
      operator-onboarding.io/workload: Kafka.kafka.strimzi.io/streams/events
      argocd.argoproj.io/sync-options: SkipDryRunOnMissingResource=true,Prune=false,Delete=false
  spec:
    storage:
      type: jbod
      volumes:
        - id: 0
          type: persistent-claim
          deleteClaim: false
          size: 10Gi
    roles:
      - controller
      - broker
    replicas: 3
    resources:
      requests:
        cpu: 500m
        memory: 2Gi
      limits:
        memory: 2Gi
clusters/edge/services/events/kustomization.yaml: |
  apiVersion: kustomize.config.k8s.io/v1beta1
  kind: Kustomization
  resources:
    - kafka-events.yaml
    - kafkanodepool-events-main.yaml
clusters/edge/services/main/kustomization.yaml: |
  apiVersion: kustomize.config.k8s.io/v1beta1
  kind: Kustomization
  resources:
    - prometheus-main.yaml
    - serviceaccount-prometheus-main.yaml
    - role-prometheus-main.yaml
    - rolebinding-prometheus-main.yaml
clusters/edge/services/main/prometheus-main.yaml: |
  apiVersion: monitoring.coreos.com/v1
  kind: Prometheus
  metadata:
    name: main
    namespace: streams
    annotations:
      operator-onboarding.io/preset: prometheus-operator/prometheus
      operator-onboarding.io/workload: Prometheus.monitoring.coreos.com/streams/main
      operator-onboarding.io/owner: group:default/shop
      argocd.argoproj.io/sync-options: SkipDryRunOnMissingResource=true,Prune=false,Delete=false
  spec:
    serviceMonitorSelector: {}
    ruleSelector: {}
    securityContext:
      runAsNonRoot: true
      runAsUser: 65534
      fsGroup: 65534
    serviceAccountName: prometheus-main
    replicas: 1
    retention: 15d
    scrapeInterval: 30s
    storage:
      volumeClaimTemplate:
        spec:
          resources:
            requests:
              storage: 10Gi
    resources:
      requests:
        cpu: 250m
        memory: 1Gi
      limits:
        memory: 1Gi
clusters/edge/services/main/role-prometheus-main.yaml: |
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    name: prometheus-main
    namespace: streams
    annotations:
      operator-onboarding.io/workload: Prometheus.monitoring.coreos.com/streams/main
  rules:
    - apiGroups:
        - ""
      resources:
        - services
        - endpoints
        - pods
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - discovery.k8s.io
      resources:
        - endpointslices
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - networking.k8s.io
      resources:
        - ingresses
      verbs:
        - get
        - list
        - watch
clusters/edge/services/main/rolebinding-prometheus-main.yaml: |
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    name: prometheus-main
    namespace: streams
    annotations:
      operator-onboarding.io/workload: Prometheus.monitoring.coreos.com/streams/main
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: prometheus-main
  subjects:
    - kind: ServiceAccount
      name: prometheus-main
      namespace: streams
clusters/edge/services/main/serviceaccount-prometheus-main.yaml: |
  apiVersion: v1
  kind: ServiceAccount
  metadata:
    name: prometheus-main
    namespace: streams
    annotations:
      operator-onboarding.io/workload: Prometheus.monitoring.coreos.com/streams/main
clusters/edge/services/namespaces/kafka-system.yaml: |
  apiVersion: v1
  kind: Namespace
  metadata:
    name: kafka-system
    annotations:
      argocd.argoproj.io/sync-options: Prune=false,Delete=false
clusters/edge/services/namespaces/kustomization.yaml: |
  apiVersion: kustomize.config.k8s.io/v1beta1
  kind: Kustomization
  resources:
    - kafka-system.yaml
    - streams.yaml
clusters/edge/services/namespaces/streams.yaml: |
  apiVersion: v1
  kind: Namespace
  metadata:
    name: streams
    annotations:
      argocd.argoproj.io/sync-options: Prune=false,Delete=false
clusters/edge/services/olm/kustomization.yaml: |
  apiVersion: kustomize.config.k8s.io/v1beta1
  kind: Kustomization
  metadata:
    annotations:
      operator-onboarding.io/operator: olm
  resources:
    - https://github.com/operator-framework/operator-lifecycle-manager/releases/download/v0.46.0/crds.yaml
    - https://github.com/operator-framework/operator-lifecycle-manager/releases/download/v0.46.0/olm.yaml
  patches:
    - target:
        group: apiextensions.k8s.io
        kind: CustomResourceDefinition
      patch: |
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata:
          name: any
          annotations:
            argocd.argoproj.io/sync-options: ServerSideApply=true,Prune=false,Delete=false
    - target:
        kind: Namespace
      patch: |
        apiVersion: v1
        kind: Namespace
        metadata:
          name: any
          annotations:
            argocd.argoproj.io/sync-options: Prune=false,Delete=false
clusters/edge/services/prometheus-operator/kustomization.yaml: |
  apiVersion: kustomize.config.k8s.io/v1beta1
  kind: Kustomization
  metadata:
    annotations:
      operator-onboarding.io/operator: prometheus-operator
  resources:
    - https://github.com/prometheus-operator/prometheus-operator/releases/download/v0.93.1/bundle.yaml
  transformers:
    - |
      apiVersion: builtin
      kind: NamespaceTransformer
      metadata:
        name: default-namespace
        namespace: default
      unsetOnly: true
  patches:
    - target:
        group: apiextensions.k8s.io
        kind: CustomResourceDefinition
      patch: |
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata:
          name: any
          annotations:
            argocd.argoproj.io/sync-options: ServerSideApply=true,Prune=false,Delete=false
    - target:
        kind: Namespace
      patch: |
        apiVersion: v1
        kind: Namespace
        metadata:
          name: any
          annotations:
            argocd.argoproj.io/sync-options: Prune=false,Delete=false
