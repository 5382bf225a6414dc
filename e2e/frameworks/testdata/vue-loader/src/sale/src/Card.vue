<template>
  <aside>Jam is on sale</aside>
</template>
