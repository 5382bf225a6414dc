<script setup>
import { ref } from "vue";

defineProps({ title: String });
const email = ref("");
const phrase = ref("");
</script>

<template>
  <h1>{{ title }}</h1>
  <input id="email" v-model="email">
  <input id="phrase" v-model="phrase" type="password">
  <button type="button">Sign in</button>
</template>
