<template>
  <main>
    <h1>Shop</h1>
    <Card name="Tea" />
  </main>
</template>
