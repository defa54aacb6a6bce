# yaml-language-server: $schema=./recipe.schema.json
apiVersion: operator-onboarding.io/v1
kind: Recipe
name: cert-manager
title: cert-manager
description: Issues and renews TLS certificates.
namespace: cert-manager
distributions: [openshift-cert-manager-operator]
deployments: [cert-manager, cert-manager-webhook, cert-manager-cainjector]
container: cert-manager-controller
requires:
  kubernetes: '1.22'

versions:
  - version: 1.21.1
    chart: v1.21.1
    crds:
      - https://github.com/cert-manager/cert-manager/releases/download/v1.21.1/cert-manager.crds.yaml
  - version: 1.20.3
    chart: v1.20.3
    crds:
      - https://github.com/cert-manager/cert-manager/releases/download/v1.20.3/cert-manager.crds.yaml
  - version: 1.19.6
    chart: v1.19.6
    crds:
      - https://github.com/cert-manager/cert-manager/releases/download/v1.19.6/cert-manager.crds.yaml
  - version: 1.18.2
    chart: v1.18.2
    crds:
      - https://github.com/cert-manager/cert-manager/releases/download/v1.18.2/cert-manager.crds.yaml

methods:
  helm:
    repository: oci://quay.io/jetstack/charts
    chart: cert-manager
    deletesCrds: >-
      (operator.?values.installCRDs.orValue(false) && semver(operator.version).isLessThan(semver('1.15.0')))
      || (operator.?values.crds.enabled.orValue(false) && !operator.?values.crds.keep.orValue(true))
    values:
      crds: { enabled: true, keep: true }
    pointers: { resources: /resources, args: /extraArgs }
    renders: &leader-election { namespaces: [kube-system] }
  base-repo:
    service: cert-manager
    overrideSecret: cert-manager-values-override
    releases:
      - { tag: '2026.01', version: 1.18.2 }
  manifests:
    url: https://github.com/cert-manager/cert-manager/releases/download/v{version}/cert-manager.yaml
    createsNamespace: true
    renders: *leader-election
  olm:
    package: cert-manager
    channel: stable
    installModes: [AllNamespaces]
    v1: true
    lastVersion: 1.16.5

kinds:
  - group: cert-manager.io
    version: v1
    kind: Certificate
    plural: certificates
    privileged:
      - at: [/spec/isCA]
        when: value && object.spec.issuerRef.?kind.orValue('Issuer') != 'Issuer'
        reason: asks an issuer that others trust for a certificate that can sign any name
    deletion:
      settings:
        ownsSecret: { at: /enableCertificateOwnerRef, default: false }
      effects:
        - what: its Secret, with the private key
          deleted: settings.ownsSecret
          find: { resource: secret, name: spec.secretName }
      caveats:
        - text: The certificate is neither revoked nor renewed.
    health:
      inProgress: >-
        has(status.conditions) && status.conditions.exists(c,
        c.type == 'Issuing' && c.status == 'True'
        || c.type == 'Ready' && has(c.observedGeneration) && c.observedGeneration < metadata.generation)
      # A renewal that failed leaves Ready true until the certificate expires.
      failed: >-
        has(status.conditions) && status.conditions.exists(c, c.status == 'False'
        && (c.type == 'Ready' || c.type == 'Issuing' && has(c.reason) && c.reason == 'Failed'))
      current: &ready has(status.conditions) && status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')
      message: >-
        (status.conditions.filter(c, c.type == 'Issuing' && has(c.message))
        + status.conditions.filter(c, c.type == 'Ready'))[0].message
    # The conditions change only while cert-manager works on the certificate.
    alerts:
      - when: has(status.notAfter) && timestamp(status.notAfter) < now
        cause: expired
        message: "'The certificate expired at ' + status.notAfter + '.'"
        since: status.notAfter
      - when: has(status.renewalTime) && timestamp(status.renewalTime) + duration('1h') < now
        cause: overdue
        message: >-
          'Its renewal was due at ' + status.renewalTime + ', and it expires at ' + status.notAfter + '.'
        since: status.renewalTime
      - when: status.?failedIssuanceAttempts.orValue(0) > 0
        message: >-
          'Attempts to issue it that have failed in a row: ' + string(status.failedIssuanceAttempts) + '.'
        since: status.lastFailureTime
      - when: has(status.notBefore) && timestamp(status.notBefore) > now + duration('5m')
        message: "'The certificate is not valid before ' + status.notBefore + '.'"
    connections: "[{'title': 'Certificate and key', 'secret': spec.secretName, 'secretKey': 'tls.crt'}]"
  - group: cert-manager.io
    version: v1
    kind: Issuer
    plural: issuers
    privileged:
      - at:
          - /spec/vault/auth/*/serviceAccountRef
          - /spec/acme/solvers/*/dns01/route53/auth/kubernetes/serviceAccountRef
        reason: has cert-manager hand out a ServiceAccount's token
      - at:
          [/spec/acme/solvers/*/http01/gatewayHTTPRoute/parentRefs/*/namespace]
        when: value != object.metadata['namespace']
        reason: adds routes to a Gateway in another namespace
    deletion: &issued
      effects:
        - what: the certificates that it issued, which can no longer be renewed
          deleted: false
        - { what: the Secret of its CA, when: has(spec.ca), deleted: false }
        - {
            what: the Secret of its ACME account,
            when: has(spec.acme),
            deleted: false,
          }
    health: &issuer
      inProgress: >-
        has(status.conditions) && status.conditions.exists(c,
        c.type == 'Ready' && has(c.observedGeneration) && c.observedGeneration < metadata.generation)
      failed: has(status.conditions) && status.conditions.exists(c, c.type == 'Ready' && c.status == 'False')
      current: *ready
      message: "status.conditions.filter(c, c.type == 'Ready').map(c, has(c.message) ? c.message : c.reason)[0]"
  - group: cert-manager.io
    version: v1
    kind: ClusterIssuer
    plural: clusterissuers
    scope: Cluster
    deletion: *issued
    health: *issuer

presets:
  - name: issuer
    title: Certificate issuer
    description: Signs the certificates of one namespace, by itself, with your CA, or through ACME.
    entityType: certificate-issuer
    fields:
      type:
        title: Type
        required: true
        schema:
          type: string
          enum: [self-signed, ca, acme]
          enumHints:
            self-signed: Each certificate signs itself, so no client trusts it unasked.
            ca: Your own certificate authority signs, with a key from a Secret.
            acme: An ACME server such as Let's Encrypt signs.
          default: self-signed
        read: >-
          has(self.spec.acme) ? 'acme' : has(self.spec.ca) ? 'ca'
          : has(self.spec.selfSigned) ? 'self-signed' : 'other'
      caSecret:
        title: Secret of the CA
        description: A Secret in this namespace with tls.crt and tls.key.
        onlyIf: { type: [ca] }
        required: true
        schema:
          &name {
            type: string,
            maxLength: 253,
            pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$',
            patternHint: 'lower-case letters, digits, dots and hyphens',
          }
        sets: [/spec/ca/secretName]
      server:
        title: ACME server
        promotion: stays
        onlyIf: &acme { type: [acme] }
        required: true
        schema:
          type: string
          pattern: '^https://[-\w.]+(:\d+)?(/[-\w./]*)?$'
          patternHint: an https address
          default: https://acme-v02.api.letsencrypt.org/directory
        sets: [/spec/acme/server]
      email:
        title: Contact address
        promotion: stays
        onlyIf: *acme
        schema: { type: string, format: email }
        sets: [/spec/acme/email]
      ingressClass:
        title: Ingress class
        promotion: stays
        description: Answers HTTP-01 challenges.
        onlyIf: *acme
        required: true
        schema: *name
        sets: [/spec/acme/solvers/0/http01/ingress/ingressClassName]
        foundAt: [/spec/acme/solvers/0/http01/ingress/class]
        guards:
          - on: change
            refuse: previous == null && self != null && has(self.spec.acme.solvers)
            message: This issuer's first solver does not use an ingress class.
            remedy: Change its solvers by hand, in Git.
    manifests:
      - id: issuer
        object: { apiVersion: cert-manager.io/v1, kind: Issuer, spec: {} }
        parts:
          - {
              at: /spec/selfSigned,
              when: values.type == 'self-signed',
              value: {},
            }
          - at: /spec/acme/privateKeySecretRef/name
            when: values.type == 'acme'
            from: workload.name + '-account'

  - name: certificate
    title: Certificate
    description: A TLS certificate that is kept fresh in a Secret.
    entityType: certificate
    fields:
      dnsNames:
        title: DNS names
        promotion: stays
        required: true
        schema:
          type: array
          minItems: 1
          uniqueItems: true
          items:
            type: string
            maxLength: 253
            pattern: '^(\*\.)?[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'
            patternHint: a host name such as shop.acme.com or *.acme.com
        sets: [/spec/dnsNames]
      issuer:
        title: Issuer
        promotion: stays
        required: true
        schema: *name
        sets: [/spec/issuerRef/name]
      issuerKind:
        title: Kind of issuer
        schema:
          type: string
          enum: [Issuer, ClusterIssuer]
          enumHints:
            Issuer: One in this namespace.
            ClusterIssuer: One that the whole cluster shares.
          default: Issuer
        sets: [/spec/issuerRef/kind]
      secretName:
        title: Secret to write
        description: The default is the certificate's name, with -tls.
        schema: *name
        defaultFrom: "workload.name == '' ? null : workload.name + '-tls'"
        sets: [/spec/secretName]
      duration:
        title: Lifetime
        description: The issuer may choose another. The default is 90 days.
        schema:
          {
            type: string,
            pattern: '^[1-9]\d{0,5}h$',
            patternHint: a number of hours such as 2160h,
          }
        sets: [/spec/duration]
    manifests:
      - id: certificate
        object: { apiVersion: cert-manager.io/v1, kind: Certificate, spec: {} }

# Upstream supports one minor version at a time, each in its latest patch.
upgrades:
  skippedMinor: error
  conditions:
    - across: '1.18.0'
      direction: up
      severity: warning
      refuse: objects.Certificate.exists(c, !has(c.spec.?privateKey.rotationPolicy))
      message: From 1.18, a Certificate with no `rotationPolicy` gets a new private key at each renewal.
      remedy: Set `privateKey.rotationPolicy` to `Never` on those whose key is pinned.

# The validations follow the webhook, in internal/apis/certmanager/validation.
rules:
  - kinds: [Certificate]
    variables:
      lifetime: seconds(object.spec.?duration.orValue('2160h'))
      isBuiltIn: object.spec.issuerRef.?group.orValue('') in ['', 'cert-manager.io']
      issuer: >-
        (variables.isBuiltIn ? (object.spec.issuerRef.?kind.orValue('Issuer') == 'ClusterIssuer' ?
        neighbours.ClusterIssuer : neighbours.Issuer) : []).filter(each, each.metadata.name ==
        object.spec.issuerRef.name)[0]
      algorithm: object.spec.?privateKey.algorithm.orValue('RSA')
    validations:
      - at: /spec
        refuse: >-
          !['commonName', 'dnsNames', 'uris', 'emailAddresses', 'ipAddresses', 'otherNames'].exists(k,
          k in value && value[k].size() > 0) &&
          !value.?literalSubject.orValue('').matches('(?i)(^|[,+] *)(CN|2[.]5[.]4[.]3) *=')
        message: It names nobody.
        remedy: Give it `dnsNames`, a `commonName` or another kind of name.
      - at: /spec/secretName
        refuse: >-
          value.size() > 253 ||
          !value.matches('^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$')
        message: '{{ value }} cannot name a Secret.'
        remedy: Use lower-case letters, digits, dots and hyphens.
      - at: /spec/issuerRef/name
        refuse: value == ''
        message: Its issuer has no name.
        remedy: Name one.
      - at: /spec/issuerRef/kind
        refuse: variables.isBuiltIn && !(value in ['', 'Issuer', 'ClusterIssuer'])
        message: cert-manager has no issuer of the kind {{ value }}.
        remedy: Use `Issuer` or `ClusterIssuer`, or set the external issuer's `group`.
      - at: /spec/commonName
        refuse: bytes(value).size() > 64
        message: Its common name has {{ bytes(value).size() }} bytes, and X.509 allows 64.
        remedy: Put the name in `dnsNames`, and leave `commonName` out.
      - at: /spec/literalSubject
        refuse: >-
          value != '' && (parent.?commonName.orValue('') != '' ||
          parent.?subject.orValue({}).exists(k, parent.subject[k].size() > 0))
        message: '`literalSubject` cannot be combined with `commonName` or `subject`.'
        remedy: Keep only one of them.
      - at: /spec/literalSubject
        refuse: value != '' && !value.contains('=')
        message: '{{ value }} is no distinguished name.'
        remedy: Write it as in `CN=shop,O=Acme`.
      - at: /spec/ipAddresses/*
        refuse: "!isIP(value) && !value.matches('(?i)^::ffff:[0-9a-f.:]+$')"
        message: '{{ value }} is no IP address.'
        remedy: Give one address, with no prefix length.
      - at: /spec/emailAddresses/*
        refuse: "!value.matches('^[^@<>(),;:[:space:]]+@[^@<>(),;[:space:]]+$')"
        message: '{{ value }} is no bare email address.'
        remedy: Write it as in `ops@acme.com`.
      - at: /spec/otherNames/*
        refuse: "!value.?oid.orValue('').matches('^[0-9]+([.][0-9]+)*$') || value.?utf8Value.orValue('') == ''"
        message: An other name needs an `oid` in digits and a `utf8Value`.
        remedy: Give both.
      - at: /spec/privateKey/size
        refuse: >-
          value > 0 && (variables.algorithm == 'RSA' && (value < 2048 || value > 8192) ||
          variables.algorithm == 'ECDSA' && !(value in [256, 384, 521]))
        message: A key of {{ variables.algorithm }} cannot have {{ value }} bits.
        remedy: Use 2048 to 8192 for RSA, and 256, 384 or 521 for ECDSA.
      - at: /spec/signatureAlgorithm
        refuse: '!value.contains(variables.algorithm)'
        message: A key of {{ variables.algorithm }} cannot sign with {{ value }}.
        remedy: Choose algorithms that match.
      - at: [/spec/duration|renewBefore, /spec/renewal/windows/*/windowDuration]
        refuse: "!value.matches('^[-+]?(0|([0-9.]+(ns|us|µs|ms|s|m|h))+)$')"
        message: '{{ value }} is no duration to cert-manager, which knows no days.'
        remedy: Write it in hours, such as `2160h`.
      - at: /spec/duration
        refuse: variables.lifetime < 3600.0
        message: Its lifetime, {{ value }}, is under an hour.
        remedy: Use `1h` or more.
      - at: /spec/duration
        refuse: seconds(parent.renewBefore) >= variables.lifetime
        message: Its lifetime, {{ value }}, is no longer than its `renewBefore`, {{ parent.renewBefore }}.
        remedy: Give it a longer lifetime, or lower `renewBefore`.
      - at: /spec/renewBefore
        refuse: seconds(value) < 300.0 || !has(parent.duration) && seconds(value) >= variables.lifetime
        message: '`renewBefore` is {{ value }}, and must be from five minutes to less than the lifetime.'
        remedy: Correct it.
      - at: /spec/renewBeforePercentage
        refuse: has(parent.renewBefore)
        message: '`renewBefore` cannot be combined with `renewBeforePercentage`.'
        remedy: Keep only one of them.
      - at: /spec/renewBeforePercentage
        refuse: >-
          (has(parent.duration) || has(parent.renewBefore)) && (value <= 0 || variables.lifetime *
          double(100 - value) < 30000.0)
        message: >-
          `renewBeforePercentage` is {{ value }}, which leaves under five minutes, or all, of its
          lifetime.
        remedy: Use a percentage such as 33.
      - at: /spec/revisionHistoryLimit
        refuse: value < 1
        message: '`revisionHistoryLimit` is {{ value }}.'
        remedy: Use 1 or more.
      - at: /spec/secretTemplate/annotations/*
        refuse: key.startsWith('cert-manager.io/') && key != 'cert-manager.io/allow-direct-injection'
        message: cert-manager sets the annotation {{ key }} itself.
        remedy: Leave it out.
      - at: /spec/secretTemplate/labels/*
        refuse: >-
          !key.matches('^([a-z0-9]([-a-z0-9.]*[a-z0-9])?/)?[A-Za-z0-9]([-\\w.]{0,61}[A-Za-z0-9])?$')
          || !value.matches('^([A-Za-z0-9]([-\\w.]{0,61}[A-Za-z0-9])?)?$')
        message: The label {{ key }} is not valid.
        remedy: Use up to 63 letters, digits, dots, hyphens and underscores.
      - at: /spec/nameConstraints
        refuse: '!parent.?isCA.orValue(false) || !has(value.permitted) && !has(value.excluded)'
        message: Name constraints are for a CA, and need `permitted` or `excluded`.
        remedy: Set `isCA`, and one of the two.
      - at: /spec/additionalOutputFormats
        refuse: value.map(each, each.type).distinct().size() < value.size()
        message: An output format is listed twice.
        remedy: List each once.
      - at: /spec/keystores/jks|pkcs12
        refuse: >-
          has(value.password) == (value.?passwordSecretRef.name.orValue('') != '') || value.password
          == ''
        message: The keystore {{ key }} needs exactly one password.
        remedy: Set `passwordSecretRef` alone.
      - at: /spec/renewal/windows
        refuse: value.size() > 0 && parent.policy == 'Disabled'
        message: Renewal is disabled, so it takes no windows.
        remedy: Leave them out.
    guards:
      - at: /spec/secretName
        unique: "[object.metadata['namespace'], object.spec.secretName]"
        message: The Certificate {{ other.metadata.name }} already writes the Secret {{ value }}, and only one of them would be issued.
        remedy: Choose another Secret.
      - at: /spec/secretName
        on: change
        severity: warning
        refuse: 'true'
        message: The old Secret, {{ previous }}, stays and is no longer renewed.
        remedy: Move what mounts it to the new one.
      - at: [/spec/dnsNames/*, /spec/commonName]
        refuse: >-
          value.startsWith('*.') && !variables.issuer.spec.acme.?solvers.orValue([]).exists(solver,
          has(solver.dns01))
        message: The wildcard {{ value }} can be proven only by DNS-01, and the issuer {{ variables.issuer.metadata.name }} has no such solver.
        remedy: List each host name, or use an issuer with a DNS-01 solver.
      - at: /spec/commonName
        refuse: >-
          has(variables.issuer.spec.acme) && value != '' && !(value in parent.?dnsNames.orValue([]) +
          parent.?ipAddresses.orValue([]))
        message: An ACME issuer signs a common name only if it is among the other names.
        remedy: Add {{ value }} to `dnsNames`.
      - at: /spec/dnsNames/*
        severity: warning
        refuse: >-
          variables.issuer.spec.acme.server.contains('.letsencrypt.org/') &&
          value.matches('^[^.]+$|[.](svc|local|internal|localhost)$')
        message: Let's Encrypt signs only public names, and {{ value }} is none.
        remedy: Use a CA issuer for it.
      - at: /spec/issuerRef/name
        severity: warning
        refuse: >-
          variables.isBuiltIn && !has(variables.issuer) && (neighbours.Issuer +
          neighbours.ClusterIssuer).exists(each, each.metadata.name == value)
        message: The issuer {{ value }} is of another kind than this Certificate asks for, so it would never be issued.
        remedy: 'Correct the kind: `Issuer` is the default, and the other is `ClusterIssuer`.'

  - kinds: [Issuer, ClusterIssuer]
    validations:
      - at: /spec
        refuse: "['acme', 'ca', 'selfSigned', 'vault', 'venafi'].filter(k, k in value).size() != 1"
        message: An issuer has exactly one type.
        remedy: Give one of `acme`, `ca`, `selfSigned`, `vault` and `venafi`.
      - at:
          - /spec/acme/server
          - /spec/acme/privateKeySecretRef/name
          - /spec/acme/externalAccountBinding/keyID
          - /spec/ca/secretName
          - /spec/ca/ocspServers|issuingCertificateURLs/*
          - /spec/vault/server|path
          - /spec/vault/auth/*/role|roleId
          - /spec/venafi/zone
          - /spec/venafi/tpp/url
          - /spec/acme/solvers/*/dns01/*/project|subscriptionID|resourceGroupName|nameserver|solverName|host
        refuse: value == ''
        message: '{{ key }} is empty.'
        remedy: Give it a value.
      - at:
          - /spec/acme/externalAccountBinding/keySecretRef
          - /spec/acme/solvers/*/dns01/akamai|azureDNS|cloudDNS|cloudflare|digitalocean|acmeDNS/*
        refuse: key.endsWith('SecretRef') && (value.name == '' || value.?key.orValue('') == '')
        message: '{{ key }} needs both a `name` and a `key`.'
        remedy: Give both.
      - at: /spec/acme/solvers/*/waitInsteadOfSelfCheck
        refuse: >-
          !value.matches('^(0|([0-9.]+(ns|us|µs|ms|s|m|h))+)$')
        message: cert-manager cannot wait for {{ value }}.
        remedy: Write it as in `30s` or `5m`.
      - at: /spec/acme/caBundle
        refuse: parent.skipTLSVerify
        message: '`caBundle` cannot be combined with `skipTLSVerify`.'
        remedy: Keep only one of them.
      - at: /spec/acme/solvers/*
        refuse: "['http01', 'dns01'].filter(k, k in value).size() != 1"
        message: A solver has exactly one type.
        remedy: Give it `http01` or `dns01`.
      - at: /spec/acme/solvers/*/http01
        refuse: "['ingress', 'gatewayHTTPRoute'].filter(k, k in value).size() != 1"
        message: An HTTP-01 solver answers in exactly one way.
        remedy: Give it `ingress` or `gatewayHTTPRoute`.
      - at: /spec/acme/solvers/*/http01/ingress
        refuse: "['class', 'ingressClassName', 'name'].filter(k, k in value).size() > 1"
        message: A solver takes only one of `ingressClassName`, `class` and `name`.
        remedy: Keep one.
      - at: /spec/acme/solvers/*/http01/ingress/ingressClassName
        refuse: "!value.matches('^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$')"
        message: '{{ value }} cannot name an IngressClass.'
        remedy: Use lower-case letters, digits, dots and hyphens.
      - at: /spec/acme/solvers/*/http01/*/serviceType
        refuse: "!(value in ['', 'ClusterIP', 'NodePort'])"
        message: A solver's Service cannot be of the type {{ value }}.
        remedy: Use `ClusterIP` or `NodePort`.
      # The webhook lets acmeDNS stand beside the providers that it checks first.
      - at: /spec/acme/solvers/*/dns01
        refuse: >-
          [['akamai', 'azureDNS', 'cloudDNS', 'cloudflare', 'route53', 'digitalocean', 'rfc2136', 'webhook'],
          ['acmeDNS', 'digitalocean', 'rfc2136', 'webhook']].map(rivals, rivals.filter(k, k in value).size()).max() != 1
        message: A DNS-01 solver has exactly one provider.
        remedy: Give it one.
      - at: /spec/acme/solvers/*/dns01/cloudflare
        refuse: >-
          has(value.apiKeySecretRef) == has(value.apiTokenSecretRef) || has(value.apiKeySecretRef) &&
          !has(value.email)
        message: Cloudflare takes either a token, or a key with an `email`.
        remedy: Give one of the two.
      - at: /spec/acme/solvers/*/dns01/route53
        refuse: has(value.accessKeyID) && has(value.accessKeyIDSecretRef)
        message: The access key id is given twice.
        remedy: Keep `accessKeyID` or `accessKeyIDSecretRef`.
      - at: /spec/acme/solvers/*/dns01/azureDNS
        refuse: >-
          [['clientID', 'tenantID', 'clientSecretSecretRef'].filter(k, k in value).size()].exists(n, n
          in [1, 2] || n > 0 && has(value.managedIdentity)) || has(value.?managedIdentity.clientID) &&
          has(value.managedIdentity.resourceID)
        message: Azure takes either one managed identity, or all of `clientID`, `tenantID` and `clientSecretSecretRef`.
        remedy: Give one of the two.
      - at: /spec/acme/solvers/*/dns01/rfc2136
        refuse: >-
          has(value.tsigKeyName) != has(value.?tsigSecretSecretRef.name) ||
          !value.?tsigAlgorithm.orValue('').matches('(?i)^(HMAC(MD5|SHA1|SHA256|SHA512))?$')
        message: TSIG takes both a key name and its Secret, and an algorithm such as `HMACSHA256`.
        remedy: Correct the solver.
      - at: [/spec/vault, /spec/venafi/tpp]
        refuse: has(value.caBundle) && has(value.caBundleSecretRef)
        message: The CA bundle is given twice.
        remedy: Keep `caBundle` or `caBundleSecretRef`.
      - at: /spec/vault
        refuse: has(value.clientCertSecretRef) != has(value.clientKeySecretRef)
        message: A client certificate and its key go together.
        remedy: Give both, or neither.
      - at: /spec/vault/**/path|mountPath
        refuse: "'..' in value.split('/')"
        message: The path {{ value }} holds `..`.
        remedy: Write it out.
      - at: /spec/vault/auth
        refuse: value.size() == 0
        message: It has no way to sign in to Vault.
        remedy: Give it one, such as `kubernetes`.
      - at: /spec/vault/auth/kubernetes
        refuse: has(value.?secretRef.name) == has(value.serviceAccountRef)
        message: Signing in by Kubernetes takes a Secret or a ServiceAccount.
        remedy: Give `secretRef` or `serviceAccountRef`.
      - at: /spec/venafi
        refuse: "['tpp', 'cloud', 'ngts'].filter(k, k in value).size() != 1"
        message: Venafi takes exactly one platform.
        remedy: Give it one, such as `tpp` or `cloud`.
    guards:
      - at: /spec/acme|ca|selfSigned|vault|venafi
        on: change
        field: type
        refuse: value == null
        message: Its type cannot change from {{ key }}. Its certificates would no longer be trusted once they renew.
        remedy: Add another issuer, and move each Certificate to it.
      - at: /spec/acme
        severity: warning
        refuse: value.?solvers.orValue([]).size() == 0
        message: It has no solver, so it can prove no name.
        remedy: Add an HTTP-01 or a DNS-01 solver.
