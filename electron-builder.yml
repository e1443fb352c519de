appId: org.kunai-vfx.editor
productName: Kunai
copyright: Kunai contributors
icon: assets/icons/icon.png

directories:
  output: release

# The build bundles every package that the editor uses, and the command line is not part of the app.
files:
  - assets
  - dist/main
  - dist/pages
  - LICENSE
  - '!assets/icons/icon.png'
  - '!dist/main/cli.js'
  - '!dist/main/vite*.js'
  - '!**/node_modules/**'
# Outside the archive, where a user can find it.
extraResources:
  - from: assets/licenses
    to: licenses
  - from: dist/main/LICENSES.md
    to: licenses/main-process.md
  - from: dist/pages/LICENSES.md
    to: licenses/pages.md
npmRebuild: false
publish: null

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true

fileAssociations:
  - ext: vfx
    name: Kunai effect
    description: Kunai effect
    mimeType: application/x-kunai-vfx
    role: Editor
  - ext: vfxb
    name: Kunai bundle
    description: Kunai bundle
    mimeType: application/x-kunai-vfxb
    role: Editor

linux:
  target: [AppImage, tar.gz]
  executableName: kunai
  category: Graphics
  icon: assets/icons
  # The default for an AppImage is --no-sandbox.
  executableArgs: []

win:
  target: [nsis]
# electron-builder supports file associations only in an installation for all users.
nsis:
  perMachine: true

mac:
  target: [dmg]
  category: public.app-category.graphics-design
